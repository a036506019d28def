// Starting Jupyter on one pupil's files, and making its links the course's.

/** @import {Files} from "./storage.mjs" */
import { built, wait } from "./page.mjs";

// anywidget uses these two, which are newer than the browsers that Pyodide supports.
AbortSignal.any ??= (signals) => {
  const controller = new AbortController();
  for (const signal of signals) {
    if (signal.aborted) controller.abort(signal.reason);
    signal.addEventListener("abort", () => controller.abort(signal.reason), { signal: controller.signal });
  }
  return controller.signal;
};
Promise.withResolvers ??= () => {
  /** @type {any} */
  const parts = {};
  parts.promise = new Promise((resolve, reject) => Object.assign(parts, { resolve, reject }));
  return parts;
};

const CONFIG = "jupyter-config-data";

/**
 * Resolves with the application, once its notebook is open.
 * @param {Files} files
 * @param {string} version JupyterLite's
 * @param {(path: string) => string} address that of a notebook's page
 * @returns {Promise<any>}
 */
export async function startJupyter(files, version, address) {
  // JupyterLite writes its settings into the page, and then starts. Ours goes in between the two.
  const config = /** @type {Element} */ (document.getElementById(CONFIG));
  new MutationObserver((_changes, observer) => {
    observer.disconnect();
    config.textContent = JSON.stringify({ ...built(CONFIG), contentsStorageName: files.name });
  }).observe(config, { childList: true });
  await keepServiceWorker(version);
  const app = await new Promise((exposed, failed) => {
    /** @type {unknown} */
    let value;
    Object.defineProperty(window, "jupyterapp", {
      get: () => value,
      set(app) {
        value = linkingTo(app, address);
        exposed(value);
      },
    });
    import(new URL("../config-utils.js", import.meta.url).href).catch(failed);
  });
  while (!app.shell.currentWidget?.context?.isReady) await wait(30);
  return app;
}

/** @param {string} version */
async function keepServiceWorker(version) {
  const worker = (await navigator.serviceWorker?.getRegistration().catch(() => null))?.active;
  if (!worker) return;
  // Without this note of its own, JupyterLite unregisters every service worker of the host.
  localStorage.setItem(`${worker.scriptURL}-version`, version);
  if (!navigator.serviceWorker.controller) worker.postMessage("claim");
}

/**
 * A link to a notebook leads to its page, and not to its file.
 * @param {any} app
 * @param {(path: string) => string} address
 */
function linkingTo(app, address) {
  const { contents } = app.serviceManager;
  const fileAddress = contents.getDownloadUrl.bind(contents);
  contents.getDownloadUrl = async (/** @type {string} */ path) => (path.endsWith(".ipynb") ? address(decodeURIComponent(path)) : fileAddress(path));
  return app;
}

/**
 * Jupyter would open each link in a new tab.
 * @param {string} root the address of this language's folder
 * @param {(address: string) => unknown} leaveFor saves, and then goes there
 */
export function followLinks(root, leaveFor) {
  addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest(".jp-RenderedMarkdown a[href]");
    if (!(link instanceof HTMLAnchorElement) || !link.href.startsWith(root) || link.getAttribute("href")?.startsWith("#")) return;
    event.preventDefault();
    event.stopPropagation();
    if (link.href.includes("?path=") && !event.ctrlKey && !event.metaKey) leaveFor(link.href);
    else open(link.href.replace(/\.md$/, ".md.html"));
  }, true);
}
