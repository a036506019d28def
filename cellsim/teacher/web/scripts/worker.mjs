// The kernel's worker. It starts Python while the page is still loading Jupyter. JupyterLite's own
// worker is then loaded into it, and finds that Python through pyodide.mjs.

import { fetchAtOnce, signals, start } from "./python.mjs";

const here = (path) => new URL(`../../${path}`, import.meta.url).href; // from the site's root
let resolve, reject;
const started = new Promise((...settlers) => ([resolve, reject] = settlers));
globalThis.cellsimPython = started;

async function gunzipped(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  const stream = response.body.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

async function begin(settings) {
  const packed = gunzipped(here(`python/${settings.bundle}`));
  const options = { indexURL: here("pyodide/"), stdLibURL: here(`python/${settings.library}`) };
  const { loadPyodide } = await import(here("pyodide/pyodide.mjs"));
  const pyodide = await start(loadPyodide, options, settings, packed, (name) => fetchAtOnce(here(`pyodide/${name}`)));
  pyodide.setInterruptBuffer(signals);
  return pyodide;
}

// Jupyter's messages may come before its worker is loaded. They wait here.
let early = [];
async function loadKernel(address) {
  await import(address);
  const waiting = early;
  early = null;
  for (const data of waiting) dispatchEvent(new MessageEvent("message", { data }));
}

function failed(error) {
  console.error(error);
  postMessage({ cellsim: { ready: false } });
}

addEventListener("message", async ({ data }) => {
  if (!data.cellsim) return early?.push(data);
  const { settings, kernel, stopAddress, imports, language, marks } = data.cellsim;
  if (settings) begin(settings).then(resolve, reject);
  if (kernel) loadKernel(kernel).catch(failed);
  if (stopAddress) signals.stopAddress = stopAddress;
  if (imports === undefined) return;
  try {
    (await started).pyimport("site_kernel").run_first_cell(imports, language, marks);
    postMessage({ cellsim: { ready: true } });
  } catch (error) {
    failed(error);
  }
});
