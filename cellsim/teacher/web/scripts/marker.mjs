// The teacher's page's worker. It runs desk.py, and keeps the class in the browser's storage.

import { SITE } from "./addresses.mjs";
import { Text } from "./storage.mjs";

/**
 * @typedef {{name: string, file: File}} Chosen a file, under its path in what the teacher chose
 * @typedef {{action: unknown[], files?: Chosen[]}} Request one of Desk's actions, with its values
 * @typedef {{library: string, marker: string, lock: object, language: string}} Settings
 */

const MOUNT = "/chosen";
const kept = new Text(`cellsim class ${SITE.pathname}`);
/** @type {any} */
let pyodide;
/** @type {any} */
let desk;
/** @type {string | undefined} what the storage held when this tab last used it */
let known;

/** @param {Settings} settings */
async function start({ library, marker, lock, language }) {
  const archive = fetch(`${SITE}python/${marker}`).then((response) => response.arrayBuffer());
  const { loadPyodide } = await import(`${SITE}pyodide/pyodide.mjs`);
  const places = { indexURL: `${SITE}pyodide/`, stdLibURL: `${SITE}python/${library}`, packageBaseUrl: "/" };
  pyodide = await loadPyodide({ ...places, lockFileContents: lock });
  pyodide.unpackArchive(await archive, "zip");
  pyodide.FS.mkdir(MOUNT);
  pyodide.pyimport("cellsim").set_language(language);
  desk = pyodide.pyimport("cellsim.teacher.marking.desk").Desk(SITE.href, (/** @type {number} */ read) => postMessage({ read }));
}

/**
 * Files are mounted, and not copied, so that a large zip is never whole in memory.
 * @param {Request} request
 */
function act({ action, files }) {
  if (!files) return JSON.parse(desk.act(JSON.stringify(action)));
  const blobs = files.map(({ file }, place) => ({ name: String(place), data: file }));
  pyodide.FS.mount(pyodide.FS.filesystems.WORKERFS, { blobs }, MOUNT);
  try {
    return act({ action: [...action, files.map(({ name }, place) => [name, `${MOUNT}/${place}`])] });
  } finally {
    pyodide.FS.unmount(MOUNT);
  }
}

/** @param {Request[]} requests */
async function serve(requests) {
  // Another tab may have changed the class. These actions then apply to the class as it left it.
  const stored = await kept.read().catch(() => known);
  const isRestored = Boolean(stored) && stored !== known;
  const outcomes = isRestored ? [act({ action: ["restore", stored] })] : [];
  // A class that cannot be read is not written over, unless the teacher has asked for another.
  if (!outcomes[0] || requests.some(({ action }) => action[0] === "open" || action[0] === "begin_anew")) {
    outcomes.push(...requests.map(act));
    known = stored;
  }
  const { changed, ...view } = JSON.parse(desk.view());
  const isStored = !changed || (await kept.write(changed).then(() => true, () => false));
  if (changed && isStored) known = changed;
  return { outcomes, view, isRestored, isStored: changed ? isStored : undefined };
}

/** @type {Promise<void>} */
let started;
addEventListener("message", async (/** @type {MessageEvent} */ { data }) => {
  try {
    await (started ??= start(data.settings));
    postMessage(await serve(data.requests));
  } catch (error) {
    console.error(error);
    postMessage({ hasFailed: true });
  }
});
