// The page's side of Python: starting it early, running the first cell, and making ■ work.

import { say, unsay } from "./messages.mjs";

const PATIENCE_MS = 3000; // for ■, before a restart
const SLOW_MS = 120_000;
const AN_IMPORT = /^(import \w[\w., ]*|from [\w.]+ import (\([\w\s,]*\)|[\w, ]+)|set_language\(["'][\w-]+["']\))[ \t]*(#.*)?$/gm;

// The lesson's first code cell, if it does nothing but import and choose the language.
export function firstImports(cells) {
  const source = [cells.find((cell) => cell.cell_type === "code")?.source ?? ""].flat().join("");
  return source.replace(AN_IMPORT, "").replace(/^\s*#.*$/gm, "").trim() ? "" : source;
}

export class Python {
  #worker;
  #stopAddress;
  #isReady = false;

  // `imports()` promises the code to run at each start.
  constructor(settings, imports) {
    Object.assign(this, { settings, imports });
    const BrowsersWorker = (this.BrowsersWorker = Worker);
    let spare = this.#start();
    const python = this;
    window.Worker = function (address, options) {
      if (!String(address).includes("comlink.worker")) return new BrowsersWorker(address, options);
      const worker = spare ?? python.#start();
      spare = null;
      worker.postMessage({ cellsim: { kernel: String(address) } });
      return worker;
    };
  }

  #start() {
    const worker = new this.BrowsersWorker(new URL("worker.mjs", import.meta.url), { type: "module" });
    [this.#worker, this.#isReady] = [worker, false];
    say("loading");
    const slow = setTimeout(() => say("slow"), SLOW_MS);
    const failed = () => (unsay("loading"), say("failed"));
    worker.addEventListener("error", failed);
    worker.addEventListener("message", ({ data }) => {
      if (!data.cellsim) return;
      clearTimeout(slow);
      if (!data.cellsim.ready) return failed();
      this.#isReady = true;
      unsay("loading", "slow");
      // Python reaches the files through a service worker, which browsers refuse to plain HTTP.
      if (!isSecureContext && !sessionStorage.toldOfHttp) sessionStorage.toldOfHttp = !!say("plain-http");
    });
    worker.postMessage({ cellsim: { settings: this.settings } });
    this.#arm();
    this.imports().then((imports) => worker.postMessage({ cellsim: { imports } }));
    return worker;
  }

  #arm() {
    this.#stopAddress = URL.createObjectURL(new Blob());
    this.#worker.postMessage({ cellsim: { stopAddress: this.#stopAddress } });
  }

  // Ask Python to stop. If it will not, as when it sleeps or catches every error, restart it.
  async interrupt(sessionContext, isRunning) {
    if (!this.#isReady || !isRunning()) return;
    URL.revokeObjectURL(this.#stopAddress);
    const deadline = performance.now() + PATIENCE_MS;
    while (isRunning() && performance.now() < deadline) await new Promise((wake) => setTimeout(wake, 50));
    if (!isRunning()) return this.#arm();
    say("restarted");
    await sessionContext.restartKernel();
  }

  // Once a lab moves, have the browser keep the wheels that later lessons will ask for.
  async fetchTheRest() {
    if (navigator.connection?.saveData) return;
    while (!document.querySelector("canvas[data-frame]")) await new Promise((wake) => setTimeout(wake, 1000));
    await new Promise((wake) => setTimeout(wake, 5000 + 25_000 * Math.random())); // not the whole class at once
    for (const wheel of new Set(Object.values(this.settings.onDemand))) {
      const address = new URL(`../../pyodide/${wheel}`, import.meta.url);
      await fetch(address, { priority: "low" }).then((response) => response.blob(), console.warn);
    }
  }
}
