// The page's side of Python: starting it early, running the first cell, and making ■ work.

/** @import {Notebook} from "./rules/cells.mjs" */
import { on, say, unsay, wait } from "./page.mjs";
import { text } from "./rules/cells.mjs";
import { statuses } from "./rules/progress.mjs";

const PATIENCE_MS = 3000; // for ■, before a restart
const ENDING_MS = 10_000; // once Python has heard it: a slow device may still have a figure to draw
const LONG_MS = 10_000; // for a cell, before a word about endless loops
const SLOW_MS = 120_000;
const KERNEL_MS = 45_000; // for Jupyter's kernel to answer, once Python is there
const AN_IMPORT = /^(import \w[\w., ]*|from [\w.]+ import (\([\w\s,]*\)|[\w, ]+)|set_language\(["'][\w-]+["']\))[ \t]*(#.*)?$/gm;
const BrowsersWorker = Worker;

/**
 * The lesson's first code cell, if it does nothing but import and choose the language.
 * @param {Notebook} notebook
 */
function firstImports({ cells }) {
  const [source = ""] = cells.filter((cell) => cell.cell_type === "code").map(text);
  return source.replace(AN_IMPORT, "").replace(/^\s*#.*$/gm, "").trim() ? "" : source;
}

function sayFailed() {
  unsay("loading", "slow");
  say("failed");
}

// Python reaches the files through a service worker, which browsers do not always allow.
async function tellIfNoFiles() {
  if (navigator.serviceWorker) await wait(PATIENCE_MS); // A new one takes a moment.
  if (navigator.serviceWorker?.controller || sessionStorage.toldOfFiles) return;
  sessionStorage.toldOfFiles = true;
  say("no-files");
}

export class Python {
  /** @type {Worker | undefined} */
  #worker;
  #stopAddress = "";
  #isReady = false;
  #isRunning = false;
  #restartAt = 0;

  /**
   * @param {object} settings for python.mjs
   * @param {string} language
   * @param {Promise<any>} opened promises Jupyter's panel, once the notebook is open
   */
  constructor(settings, language, opened) {
    this.settings = settings;
    this.language = language;
    this.opened = opened;
    // Under COOP and COEP headers, the kernel would choose another worker than the one that we start.
    Object.defineProperty(window, "crossOriginIsolated", { value: false });
    const spares = [this.#start()];
    window.Worker = new Proxy(BrowsersWorker, {
      construct: (_class, [address, options]) => {
        if (!String(address).includes("comlink.worker")) return new BrowsersWorker(address, options);
        const worker = spares.pop() ?? this.#start();
        worker.postMessage({ cellsim: { kernel: String(address) } });
        return worker;
      },
    });
    opened.then(({ sessionContext }) => this.#watch(sessionContext));
  }

  #start() {
    const worker = new BrowsersWorker(new URL("worker.mjs", import.meta.url), { type: "module" });
    [this.#worker, this.#isReady] = [worker, false];
    say("loading");
    setTimeout(() => worker === this.#worker && !this.#isReady && say("slow"), SLOW_MS);
    worker.addEventListener("error", sayFailed);
    worker.addEventListener("message", ({ data }) => {
      if (data.cellsim?.flooded) say("flooded");
      else if (data.cellsim?.stopping) this.#restartAt = performance.now() + ENDING_MS;
      else if (data.cellsim?.ready) this.#awaitKernel();
      else if (data.cellsim) sayFailed();
    });
    worker.postMessage({ cellsim: { settings: this.settings } });
    this.#arm();
    this.opened.then(({ model }) => {
      const notebook = model.toJSON();
      const marks = JSON.stringify(Object.fromEntries(statuses(notebook)));
      worker.postMessage({ cellsim: { imports: firstImports(notebook), language: this.language, marks } });
    });
    return worker;
  }

  async #awaitKernel() {
    const { sessionContext } = await this.opened;
    const timer = setTimeout(sayFailed, KERNEL_MS);
    while (!["idle", "busy"].includes(sessionContext.kernelDisplayStatus)) await wait(30);
    clearTimeout(timer);
    this.#isReady = true;
    unsay("loading", "slow", "failed");
    await tellIfNoFiles();
  }

  #arm() {
    this.#stopAddress = URL.createObjectURL(new Blob());
    this.#worker?.postMessage({ cellsim: { stopAddress: this.#stopAddress } });
  }

  /**
   * Ask Python to stop. If it will not, as when it sleeps or catches every error, restart it.
   * @param {any} sessionContext
   */
  async #interrupt(sessionContext) {
    if (!this.#isReady || !this.#isRunning) return;
    URL.revokeObjectURL(this.#stopAddress);
    this.#restartAt = performance.now() + PATIENCE_MS;
    while (this.#isRunning && performance.now() < this.#restartAt) await wait(50);
    if (!this.#isRunning) return this.#arm();
    say("restarted");
    await sessionContext.restartKernel();
  }

  /**
   * JupyterLite's own interrupt reports the cell as ended, and leaves Python running it.
   * @param {any} sessionContext
   */
  #watch(sessionContext) {
    let timer = 0;
    const stop = () => this.#interrupt(sessionContext);
    const adopt = () => sessionContext.session?.kernel && (sessionContext.session.kernel.interrupt = stop);
    /** @param {boolean} isRunning */
    const setRunning = (isRunning) => {
      this.#isRunning = isRunning;
      clearTimeout(timer);
      unsay("long");
      if (isRunning) timer = setTimeout(() => this.#isReady && say("long"), LONG_MS);
    };
    sessionContext.iopubMessage.connect((/** @type {unknown} */ _sender, /** @type {any} */ message) => {
      const isOfACell = message.header.msg_type === "status" && message.parent_header.msg_type === "execute_request";
      if (isOfACell) setRunning(message.content.execution_state === "busy");
    });
    sessionContext.statusChanged.connect(() => sessionContext.kernelDisplayStatus.includes("starting") && setRunning(false));
    sessionContext.kernelChanged.connect(adopt);
    adopt();
    on("stop", "click", stop);
  }
}
