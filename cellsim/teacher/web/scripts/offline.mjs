// The page's side of keeping the whole course on the device. The service worker does the work.

import { SITE } from "./addresses.mjs";

const WORKER = "service-worker.js?enableCache=false"; // as JupyterLite spells it
const SILENCE_MS = 60_000; // A browser may stop a service worker in the middle of its work.

/** @param {string} language */
const begunKey = (language) => `cellsim offline ${SITE.pathname}${language}`;

export const isPossible = () => "serviceWorker" in navigator;

export const maySpendData = () => isPossible() && !Reflect.get(navigator, "connection")?.saveData;

/** @param {string} language */
export const isBegun = (language) => maySpendData() && localStorage.getItem(begunKey(language)) !== null;

// Another JupyterLite on the same host may have unregistered ours.
async function registration() {
  const found = await navigator.serviceWorker.getRegistration(SITE);
  return found?.scope === SITE.href ? found : navigator.serviceWorker.register(new URL(WORKER, SITE));
}

/**
 * @param {{language: string, mayFetch: boolean}} request
 * @param {(percent: number) => void} [progress]
 * @returns {Promise<boolean>} whether the course is whole on this device
 */
async function askTheWorker(request, progress) {
  const { installing, waiting, active } = await registration();
  const { port1, port2 } = new MessageChannel();
  (installing ?? waiting ?? active)?.postMessage(request, [port2]);
  const percentages = new BroadcastChannel(`cellsim progress ${SITE.pathname}`);
  return new Promise((answered) => {
    let timer = setTimeout(answered, SILENCE_MS, false);
    port1.onmessage = ({ data }) => answered(data);
    percentages.onmessage = ({ data }) => {
      clearTimeout(timer);
      timer = setTimeout(answered, SILENCE_MS, false);
      progress?.(data);
    };
  }).finally(() => percentages.close());
}

/** @param {string} language */
export async function isKept(language) {
  const mayBe = isPossible() && localStorage.getItem(begunKey(language)) !== null;
  return mayBe && askTheWorker({ language, mayFetch: false }).catch(() => false);
}

/**
 * Fetch whatever the device lacks of the site's present edition. Returns whether it now has it all.
 * @param {string} language
 * @param {(percent: number) => void} [progress]
 */
export async function keepOffline(language, progress) {
  localStorage.setItem(begunKey(language), "begun");
  progress?.(0);
  try {
    // A service worker of an earlier release would not know this copy.
    const all = await navigator.serviceWorker.getRegistrations();
    await Promise.all(all.filter(({ scope }) => scope.startsWith(SITE.href)).map((each) => each.update()));
    return await askTheWorker({ language, mayFetch: true }, progress);
  } catch (error) {
    console.warn(error);
    return false;
  }
}
