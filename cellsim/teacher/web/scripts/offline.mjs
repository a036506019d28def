// Keeping the whole course in the browser. The service worker answers from it when the network fails.

const SITE = new URL("../..", import.meta.url);
const IS_WHOLE = new URL("whole", SITE).href; // stored last. The service worker knows this name too.
const AT_ONCE = 4;

const family = (language) => `cellsim ${SITE.pathname}${language} `;
const editions = async (language) => (await window.caches?.keys() ?? []).filter((name) => name.startsWith(family(language)));

// "ready", "partial" or "absent".
export async function offlineState(language) {
  const names = await editions(language);
  const marks = await Promise.all(names.map((cacheName) => caches.match(IS_WHOLE, { cacheName })));
  return marks.some(Boolean) ? "ready" : names.length ? "partial" : "absent";
}

// It goes on from where an earlier page left off. An older edition goes once the new one is whole.
export async function keepOffline(language) {
  if (!navigator.serviceWorker || navigator.connection?.saveData) return;
  await navigator.serviceWorker.register(new URL("service-worker.js?enableCache=false", SITE));
  const { edition, paths } = await (await fetch(new URL(`${language}/offline.json`, SITE), { cache: "no-cache" })).json();
  const cache = await caches.open(family(language) + edition);
  if (!(await cache.match(IS_WHOLE))) {
    // An address must be spelt as Jupyter will spell it, which leaves an @ as it is.
    const waiting = paths.map((path) => new URL(path.replace(/[%#?]/g, encodeURIComponent), SITE));
    async function fetchInTurn() {
      for (let address; (address = waiting.pop()); ) {
        if (await cache.match(address)) continue;
        // The header tells the service worker that an older edition's file will not do.
        const response = await fetch(address, { cache: "no-cache", priority: "low", headers: { "Cellsim-Fresh": "1" } });
        if (!response.ok) throw new Error(`${address}: ${response.status}`);
        // A host may redirect index.html, and a browser refuses a redirected answer for a page.
        await cache.put(address, new Response(await response.blob(), { headers: response.headers }));
      }
    }
    await Promise.all(Array.from({ length: AT_ONCE }, fetchInTurn));
    await cache.put(IS_WHOLE, new Response(""));
  }
  for (const name of await editions(language)) if (name !== family(language) + edition) await caches.delete(name);
}
