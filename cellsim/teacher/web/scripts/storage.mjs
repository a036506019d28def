// One pupil's files in one language, in the database where JupyterLite looks for them, and their
// earlier versions, in a second database.

/** @import {Notebook} from "./rules/cells.mjs" */
/** @import {Reason, Version} from "./rules/versions.mjs" */
import { withVersion } from "./rules/versions.mjs";

/**
 * @typedef {{content: any, type: string, format: string, mimetype: string}} Fields
 * @typedef {Fields & {name: string, path: string, created: string, last_modified: string, replacedAt?: number}} Stored
 */

const FILES = "files";

/**
 * @param {string} name
 * @param {number} [version]
 * @returns {Promise<IDBDatabase>}
 */
function opened(name, version) {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(name, version);
    request.onupgradeneeded = () => request.result.objectStoreNames.contains(FILES) || request.result.createObjectStore(FILES);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Read, then let `use` write. No other tab can come between the two.
 * @param {string} name
 * @param {(store: IDBObjectStore) => IDBRequest} read
 * @param {(result: any, store: IDBObjectStore) => unknown} use
 * @returns {Promise<any>} what `use` returns
 */
async function transaction(name, read, use = (result) => result) {
  let database = await opened(name);
  if (!database.objectStoreNames.contains(FILES)) {
    database.close();
    database = await opened(name, database.version + 1);
  }
  return new Promise((resolve, reject) => {
    const running = database.transaction(FILES, "readwrite");
    const request = read(running.objectStore(FILES));
    /** @type {unknown} */
    let answer;
    request.onsuccess = () => (answer = use(request.result, running.objectStore(FILES)));
    running.oncomplete = () => resolve(answer);
    running.onabort = () => reject(running.error);
  }).finally(() => database.close());
}

export class Files {
  /**
   * @param {URL} languageAddress
   * @param {string} store
   */
  constructor(languageAddress, store) {
    this.name = `JupyterLite Storage - ${languageAddress.pathname}${store}`;
    this.versionsName = `${this.name} versions`;
  }

  async all() {
    /** @type {Stored[]} */
    const entries = await transaction(this.name, (store) => store.getAll());
    return entries.filter((file) => file && file.type !== "directory");
  }

  /**
   * @param {string} path
   * @returns {Promise<Stored | undefined>}
   */
  get(path) {
    return transaction(this.name, (store) => store.get(path));
  }

  /**
   * @param {string} path
   * @param {(file: Stored | undefined) => Notebook | undefined} change returns what to store, if anything
   */
  async update(path, change) {
    await transaction(this.name, (store) => store.get(path), (file, store) => {
      const content = change(file);
      if (content) store.put(entry(path, asNotebook(content), file), path);
    });
  }

  /**
   * Make this the current copy, and keep the one before it. Open tabs see that `replacedAt` moved.
   * @param {string} path
   * @param {Notebook} notebook
   */
  async replace(path, notebook) {
    const earlier = await this.get(path);
    if (earlier) await this.keepVersion(path, earlier.content, "replaced");
    const file = { ...entry(path, asNotebook(notebook), earlier), replacedAt: Date.now() };
    await transaction(this.name, (store) => store.put(file, path));
    new BroadcastChannel(this.name).postMessage(path);
  }

  /**
   * Store a file under this name, or else as "name (2)", "name (3)"…
   * @param {string} name
   * @param {Fields} fields
   * @returns {Promise<string>} the name that it got
   */
  add(name, fields) {
    return transaction(this.name, (store) => store.getAllKeys(), (taken, store) => {
      let path = name;
      for (let number = 2; taken.includes(path); number++) path = name.replace(/(\.[^.]*)?$/, ` (${number})$1`);
      store.put(entry(path, fields), path);
      return path;
    });
  }

  /** @param {string} path */
  async remove(path) {
    await transaction(this.name, (store) => store.delete(path));
  }

  /**
   * @param {string} path
   * @returns {Promise<Version[]>} the newest first
   */
  async versions(path) {
    return (await transaction(this.versionsName, (store) => store.get(path))) ?? [];
  }

  /**
   * @param {string} path
   * @param {Notebook} notebook
   * @param {Reason} reason
   */
  async keepVersion(path, notebook, reason) {
    await transaction(this.versionsName, (store) => store.get(path), (versions = [], store) => {
      const all = withVersion(versions, { time: Date.now(), reason, notebook });
      if (all !== versions) store.put(all, path);
    });
  }

  async erase() {
    for (const key of Object.keys(localStorage)) if (key.startsWith(`${this.name}|`)) localStorage.removeItem(key);
    for (const name of [this.name, this.versionsName]) {
      await new Promise((onsuccess, onerror) => Object.assign(indexedDB.deleteDatabase(name), { onsuccess, onerror }));
    }
  }
}

// One text, in a database of its own.
export class Text {
  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }

  /** @returns {Promise<string | undefined>} */
  read() {
    return transaction(this.name, (store) => store.get("text"));
  }

  /** @param {string} text */
  async write(text) {
    await transaction(this.name, (store) => store.put(text, "text"));
  }
}

/**
 * @param {Notebook} content
 * @returns {Fields}
 */
export const asNotebook = (content) => ({ content, type: "notebook", format: "json", mimetype: "application/x-ipynb+json" });

/**
 * @param {string} path
 * @param {Fields} fields
 * @param {Stored} [earlier]
 */
function entry(path, fields, earlier) {
  const now = new Date().toISOString();
  return {
    ...fields, name: path.split("/").at(-1), path, size: JSON.stringify(fields.content).length, writable: true,
    created: earlier?.created ?? now, last_modified: now, replacedAt: earlier?.replacedAt,
  };
}

const ASKED = "cellsim has asked for lasting storage";

// A browser may otherwise erase the work to make room. Some put the question to the pupil.
export function askOnceForLastingStorage() {
  if (localStorage.getItem(ASKED)) return;
  localStorage.setItem(ASKED, "yes");
  navigator.storage?.persist?.();
}
