// The course's part of the service worker. JupyterLite's own follows it in the same file, and gets
// the requests that this leaves: Python's, for the pupil's files.
(() => {
  const PATIENCE_MS = 5000; // for a network that neither answers nor fails
  const RETRY_MS = 30_000;
  let silentAt = -Infinity;

  async function kept(address) {
    const path = address.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
    for (const name of (await caches.keys()).filter((name) => name.startsWith("cellsim "))) {
      const cache = await caches.open(name);
      const site = new URL(name.split(" ")[1].replace(/[^/]*$/, ""), location.origin);
      const found = (await cache.match(new URL("whole", site))) && (await cache.match(path, { ignoreVary: true }));
      if (found) return found;
    }
  }

  // The network comes first, so that a new edition always arrives.
  async function answer(request) {
    const copy = await kept(request.url);
    if (!copy) return fetch(request);
    if (Date.now() - silentAt < RETRY_MS) return copy;
    let timer;
    const silence = new Promise((giveUp) => (timer = setTimeout(() => giveUp(void (silentAt = Date.now())), PATIENCE_MS)));
    // A browser may keep a page for days without asking the host whether it has changed.
    const options = request.mode === "navigate" ? { cache: "no-cache" } : undefined;
    const response = await Promise.race([fetch(request, options).catch(() => undefined), silence]);
    clearTimeout(timer);
    return response && response.status < 400 ? response : copy;
  }

  addEventListener("fetch", (event) => {
    const { method, url, headers } = event.request;
    const isOurs = method === "GET" && url.startsWith(location.origin) && !url.endsWith("/service-worker-heartbeat");
    if (isOurs) event.respondWith(headers.has("Cellsim-Fresh") ? fetch(event.request) : answer(event.request));
  });
  // After a hard reload a page has no service worker, until this one claims it.
  addEventListener("message", (event) => event.waitUntil(clients.claim()));
})();
