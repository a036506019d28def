// Starting Jupyter on one pupil's files, and taking away what would only do harm here.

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
  const parts = {};
  parts.promise = new Promise((resolve, reject) => Object.assign(parts, { resolve, reject }));
  return parts;
};

const config = document.getElementById("jupyter-config-data");

// Resolves with the notebook's panel. `address(path)` is that of a notebook's page.
export async function startJupyter(files, site, address) {
  // JupyterLite writes its settings into the page, and then starts. Ours goes in between the two.
  new MutationObserver((_changes, observer) => {
    observer.disconnect();
    config.textContent = JSON.stringify({ ...JSON.parse(config.textContent), contentsStorageName: files.name });
  }).observe(config, { childList: true });
  await keepServiceWorker(site.jupyterVersion);
  const app = await new Promise((exposed, failed) => {
    let value;
    Object.defineProperty(window, "jupyterapp", { get: () => value, set: (app) => exposed((value = linkingTo(app, address))) });
    import("../config-utils.js").catch(failed);
  });
  while (!app.shell.currentWidget?.context?.isReady) await new Promise((wake) => setTimeout(wake, 30));
  addEventListener("keydown", ignoreLoneKeys, true);
  return app.shell.currentWidget;
}

async function keepServiceWorker(version) {
  const registration = await navigator.serviceWorker?.getRegistration().catch(() => null);
  if (!registration?.active) return;
  // Without this note of its own, JupyterLite unregisters every service worker of the host.
  localStorage.setItem(`${registration.active.scriptURL}-version`, version);
  if (!navigator.serviceWorker.controller) registration.active.postMessage("claim");
}

// A link to a notebook leads to its page, and not to its file.
function linkingTo(app, address) {
  const { contents } = app.serviceManager;
  const fileAddress = contents.getDownloadUrl.bind(contents);
  contents.getDownloadUrl = async (path) => (path.endsWith(".ipynb") ? address(decodeURIComponent(path)) : fileAddress(path));
  return app;
}

// Outside an editor, Jupyter takes letters for commands: a sentence typed there deletes cells.
function ignoreLoneKeys(event) {
  const isLone = event.key.length === 1 && event.key !== " " && !event.ctrlKey && !event.metaKey;
  if (isLone && event.target.matches(".jp-Cell, .jp-Notebook, .jp-Cell summary, .jp-Cell a")) event.stopPropagation();
}

// Jupyter would open each link in a new tab. `leaveFor(address)` saves, and then goes there.
export function followLinks(root, leaveFor) {
  addEventListener("click", (event) => {
    const link = event.target.closest(".jp-RenderedMarkdown a[href]");
    if (!link?.href.startsWith(root) || link.getAttribute("href").startsWith("#")) return;
    event.preventDefault();
    event.stopPropagation();
    if (link.href.includes("?path=") && !event.ctrlKey && !event.metaKey) leaveFor(link.href);
    else open(link.href.replace(/\.md$/, ".md.html"));
  }, true);
}
