// The page's side of Python: starting it early, running the first cell, and making ■ work.

import { part, say, unsay } from "./messages.mjs";

const PATIENCE_MS = 3000; // for ■, before a restart
const LONG_MS = 10_000; // for a cell, before a word about endless loops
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

  // `imports` promises the code to run at each start.
  constructor(settings, language, imports) {
    Object.assign(this, { settings, language, imports });
    // Under COOP and COEP headers, the kernel would choose another worker than the one that we start.
    Object.defineProperty(window, "crossOriginIsolated", { value: false });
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
      if (data.cellsim.flooded) return say("flooded");
      clearTimeout(slow);
      if (!data.cellsim.ready) return failed();
      this.#isReady = true;
      unsay("loading", "slow");
      // Python reaches the files through a service worker, which browsers do not always allow.
      const tell = () => navigator.serviceWorker?.controller || (sessionStorage.toldOfFiles ??= !!say("no-files"));
      navigator.serviceWorker ? setTimeout(tell, PATIENCE_MS) : tell(); // A new one takes a moment.
    });
    worker.postMessage({ cellsim: { settings: this.settings } });
    this.#arm();
    this.imports.then((imports) => worker.postMessage({ cellsim: { imports, language: this.language } }));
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

  // JupyterLite's own interrupt reports the cell as ended, and leaves Python running it.
  watch(sessionContext) {
    let isRunning = false, timer;
    const stop = () => this.interrupt(sessionContext, () => isRunning);
    const adopt = () => sessionContext.session?.kernel && (sessionContext.session.kernel.interrupt = stop);
    const setRunning = (running) => {
      isRunning = running;
      clearTimeout(timer);
      unsay("long");
      if (running) timer = setTimeout(() => this.#isReady && say("long"), LONG_MS);
    };
    sessionContext.iopubMessage.connect((_sender, { header, parent_header, content }) => {
      if (header.msg_type === "status" && parent_header.msg_type === "execute_request") setRunning(content.execution_state === "busy");
    });
    sessionContext.statusChanged.connect((_sender, status) => status.includes("starting") && setRunning(false));
    sessionContext.kernelChanged.connect(adopt);
    adopt();
    part("stop").onclick = stop;
  }
}
