// Starting the course's Python, in a browser's worker or under Node.

const PACKAGES = "/lib/python3.14/site-packages/";
const SIGINT = 2;
const TICK_MS = 3;
const ASK_MS = 400;

// Pyodide reads item 0 of its interrupt buffer many times a millisecond, and takes a number there
// for a signal. This one works the number out when it is read.
export const signals = {
  tick: 0, // the watchdog's signal, while it watches
  // The page cannot send a message to a busy worker. But it can revoke the address of a blob, and
  // the worker can ask for that address at any time. That is how ■ gets through.
  stopAddress: "",
  nextTick: 0,
  nextAsk: 0,
  get 0() {
    const now = performance.now();
    if (this.stopAddress && now > this.nextAsk) {
      this.nextAsk = now + ASK_MS;
      try {
        fetchAtOnce(this.stopAddress);
      } catch {
        this.stopAddress = "";
        postMessage({ cellsim: { stopping: true } });
        return SIGINT;
      }
    }
    if (!this.tick || now < this.nextTick) return 0;
    this.nextTick = now + TICK_MS;
    return this.tick;
  },
  set 0(_cleared) {},
};

// An import cannot wait for a promise.
export function fetchAtOnce(address) {
  const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
  request.open("GET", address, false);
  request.send();
  if (request.status !== 200) throw new Error(`${address}: ${request.status}`);
  return new Uint8Array(request.response);
}

const flooded = () => postMessage({ cellsim: { flooded: true } });

function unpack({ FS }, packed) {
  let start = packed.indexOf("\n".charCodeAt(0)) + 1;
  const folders = new Set();
  for (const [name, size] of JSON.parse(new TextDecoder().decode(packed.subarray(0, start)))) {
    const folder = PACKAGES + name.slice(0, name.lastIndexOf("/") + 1);
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    FS.writeFile(PACKAGES + name, packed.subarray(start, (start += size)), { canOwn: true });
  }
}

// `packed` is the bundle, or a promise of it. `fetchWheel(name)` returns a wheel's bytes at once.
export async function start(loadPyodide, options, settings, packed, fetchWheel) {
  const pyodide = await loadPyodide({ ...options, lockFileContents: settings.lock, packageBaseUrl: "/" });
  unpack(pyodide, await packed);
  pyodide.registerJsModule("site_start", { signals, fetchWheel, flooded, onDemand: JSON.stringify(settings.onDemand) });
  pyodide.runPython("import site_kernel; site_kernel.start()");
  return pyodide;
}
