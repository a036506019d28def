// The course's part of the service worker. JupyterLite's own follows it in the same file, and gets
// the requests that this leaves: Python's, for the pupil's files.
//
// Once a whole edition is on the device, every file of it comes from there, whatever the network
// does. A newer edition takes its place only when all its files have come, each with the right hash.

/**
 * @typedef {Record<string, [hash: string, size: number]>} Listing by path, from the site's root
 * @typedef {{present: Record<string, Listing>, former: Record<string, Listing>}} Kept by language
 */

(() => {
  const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
  const SITE = new URL("TO_THE_ROOT", location.href); // The build writes it in.
  const CACHE = `cellsim-files ${SITE.pathname}`; // Each file is there under its hash.
  const RECORD = "record";
  const NEWS_MS = 3000; // for a newer edition to come, before a page opens in the one that is here
  const STALL_MS = 20_000;
  const AT_ONCE = 4;
  const progress = new BroadcastChannel(`cellsim progress ${SITE.pathname}`); // Pages hear percentages on it.

  /** @param {string} name */
  const key = (name) => new URL(`kept/${name}`, SITE).href;

  /** @returns {Promise<Kept>} */
  async function readRecord() {
    const record = await caches.match(key(RECORD), { cacheName: CACHE }).catch(() => undefined);
    return record?.json() ?? { present: {}, former: {} };
  }
  let kept = readRecord();

  /**
   * A file from the network, whole. It fails if nothing comes for a while.
   * @param {string} path
   * @param {(bytes: number) => void} [count]
   */
  async function fetched(path, count) {
    const giveUp = new AbortController();
    let timer = setTimeout(() => giveUp.abort(), STALL_MS);
    const address = new URL(path.split("/").map(encodeURIComponent).join("/").replaceAll("%40", "@"), SITE);
    const response = await fetch(address, { cache: "no-cache", priority: "low", signal: giveUp.signal });
    const [reader, pieces] = [response.body?.getReader(), /** @type {BlobPart[]} */ ([])];
    for (let piece; (piece = (await reader?.read())?.value); ) {
      clearTimeout(timer);
      timer = setTimeout(() => giveUp.abort(), STALL_MS);
      pieces.push(piece);
      count?.(piece.length);
    }
    clearTimeout(timer);
    return { content: new Blob(pieces), headers: response.headers };
  }

  /** @param {Blob} content */
  async function hashOf(content) {
    const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", await content.arrayBuffer()));
    return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  }

  /**
   * The files of these listings that are not on the device, each hash once.
   * @param {Listing[]} listings
   */
  async function lacking(listings) {
    const here = new Set((await (await caches.open(CACHE)).keys()).map(({ url }) => url));
    const files = listings.flatMap(Object.entries).map(([path, [hash, size]]) => ({ path, hash, size }));
    return files.filter(({ hash }) => !here.has(key(hash)) && here.add(key(hash)));
  }

  /** @param {Listing[]} listings */
  async function fetchWhatIsLacking(listings) {
    const [cache, waiting] = [await caches.open(CACHE), await lacking(listings)];
    const total = waiting.reduce((sum, { size }) => sum + size, 0);
    let done = 0;
    async function fetchInTurn() {
      for (let file; (file = waiting.pop()); ) {
        const { content, headers } = await fetched(file.path, (bytes) => progress.postMessage(Math.floor((99 * (done += bytes)) / total)));
        if (!(await hashOf(content)).startsWith(file.hash)) throw new Error(`${file.path} is not the site's file.`);
        await cache.put(key(file.hash), new Response(content, { headers }));
      }
    }
    await Promise.all(Array.from({ length: AT_ONCE }, fetchInTurn));
  }

  /**
   * Bring the languages that are kept, and these, to the site's present edition.
   * @param {string[]} wanted
   */
  async function update(wanted) {
    /** @type {Record<string, Listing>} */
    const site = JSON.parse(await (await fetched("offline.json")).content.text());
    if (!Object.values(site).some((listing) => listing["index.html"])) throw new Error("This is not the site's listing.");
    const before = await readRecord();
    const languages = Object.keys(site).filter((language) => wanted.includes(language) || language in before.present);
    const present = Object.fromEntries(languages.map((language) => [language, site[language]]));
    await fetchWhatIsLacking(Object.values(present));
    if (JSON.stringify(present) === JSON.stringify(before.present)) return;

    const cache = await caches.open(CACHE);
    await cache.put(key(RECORD), new Response(JSON.stringify({ present, former: before.present })));
    kept = readRecord();
    // A page that is open may still ask for a file of the former edition.
    const inUse = [...Object.values(site), ...Object.values(before.present)].flatMap(Object.values);
    const used = new Set([RECORD, ...inUse.map(([hash]) => hash)].map(key));
    for (const { url } of await cache.keys()) if (!used.has(url)) await cache.delete(url);
    for (const name of await caches.keys()) if (name.startsWith(`cellsim ${SITE.pathname}`)) await caches.delete(name); // release 4's
  }

  /**
   * One at a time, for each language's folder has a service worker of its own.
   * @param {string[]} wanted
   * @returns {Promise<boolean>} whether it succeeded
   */
  const updateInTurn = (wanted) => navigator.locks.request(CACHE, () => update(wanted)).then(() => true, () => false);

  /**
   * @param {string} path
   * @param {Record<string, Listing>[]} editions
   */
  async function copyOf(path, ...editions) {
    const [hash] = editions.flatMap(Object.values).find((listing) => path in listing)?.[path] ?? [];
    return hash && caches.match(key(hash), { cacheName: CACHE, ignoreVary: true });
  }

  /**
   * @param {FetchEvent} event
   * @param {string} path
   */
  async function page(event, path) {
    if (!Object.keys((await readRecord()).present).length) return fetch(event.request, { cache: "no-cache" });
    const updating = updateInTurn([]);
    event.waitUntil(updating);
    await Promise.race([updating, new Promise((wake) => setTimeout(wake, NEWS_MS))]);
    const copy = await copyOf(path, (await (kept = readRecord())).present);
    const notKept = () => Response.redirect(`${SITE}?not-kept#${path.split("/")[0]}`);
    return copy || fetch(event.request, { cache: "no-cache" }).catch((error) => (path === "index.html" ? Promise.reject(error) : notKept()));
  }

  /**
   * @param {Request} request
   * @param {string} path
   */
  async function file(request, path) {
    const { present, former } = await kept;
    const listing = present[path.split("/")[0]];
    const copy = await copyOf(path, present, former);
    // Jupyter asks for files that may not exist. A stalled network must not be left to say so.
    return copy || (listing && !(path in listing) ? new Response("", { status: 404 }) : fetch(request));
  }

  worker.addEventListener("fetch", (event) => {
    const { method, url, mode } = event.request;
    if (method !== "GET" || !url.startsWith(SITE.href) || url.endsWith("/service-worker-heartbeat")) return;
    const path = decodeURIComponent(url.slice(SITE.href.length).replace(/[?#].*/, "")).replace(/(^|\/)$/, "$1index.html");
    event.respondWith(mode === "navigate" ? page(event, path) : file(event.request, path));
    event.stopImmediatePropagation();
  });

  /**
   * @param {{language: string, mayFetch: boolean}} request
   * @param {MessagePort} port is told whether the course is whole here
   */
  async function answer({ language, mayFetch }, port) {
    const isUpToDate = !mayFetch || (await updateInTurn([language]));
    const listing = (await readRecord()).present[language];
    port.postMessage(isUpToDate && Boolean(listing) && !(await lacking([listing])).length);
  }

  // After a hard reload a page has no service worker, until this one claims it.
  worker.addEventListener("message", (event) => {
    event.waitUntil(event.data === "claim" ? worker.clients.claim() : answer(event.data, event.ports[0]));
  });
})();
