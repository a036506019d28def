// One pupil's files in one language, in the database where JupyterLite looks for them, and their
// earlier versions, in a second database.

import { lightened } from "./work.mjs";

const FILES = "files";
const VERSION_EVERY_MS = 3 * 60_000;
const MOST_VERSIONS = { timed: 30, replaced: 10 }; // of each notebook

function opened(name, version) {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(name, version);
    request.onupgradeneeded = () => request.result.objectStoreNames.contains(FILES) || request.result.createObjectStore(FILES);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

// Read, then let `use(result, store)` write. No other tab can come between the two.
async function transaction(name, read, use = (result) => result) {
  let database = await opened(name);
  if (!database.objectStoreNames.contains(FILES)) {
    database.close();
    database = await opened(name, database.version + 1);
  }
  return new Promise((resolve, reject) => {
    const running = database.transaction(FILES, "readwrite");
    const request = read(running.objectStore(FILES));
    let answer;
    request.onsuccess = () => (answer = use(request.result, running.objectStore(FILES)));
    running.oncomplete = () => resolve(answer);
    running.onabort = () => reject(running.error);
  }).finally(() => database.close());
}

export class Files {
  constructor(languageAddress, store) {
    this.name = `JupyterLite Storage - ${new URL(languageAddress).pathname}${store}`;
    this.versionsName = `${this.name} versions`;
  }

  all() {
    return transaction(this.name, (store) => store.getAll(), (all) => all.filter((file) => file && file.type !== "directory"));
  }

  get(path) {
    return transaction(this.name, (store) => store.get(path));
  }

  // `change(stored file, or undefined)` returns the notebook to store, or nothing.
  update(path, change) {
    return transaction(this.name, (store) => store.get(path), (file, store) => {
      const content = change(file);
      if (content) store.put(entry(path, asNotebook(content), file), path);
    });
  }

  // Make this the current copy, and keep the one before it. Open tabs see that `replacedAt` moved.
  async replace(path, notebook) {
    const earlier = await this.get(path);
    if (earlier) await this.keepVersion(path, earlier.content, "replaced");
    const file = { ...entry(path, asNotebook(notebook), earlier), replacedAt: Date.now() };
    await transaction(this.name, (store) => store.put(file, path));
    new BroadcastChannel(this.name).postMessage(path);
  }

  // Store a file under this name, or else as "name (2)", "name (3)"… Returns the name that it got.
  add(name, fields) {
    return transaction(this.name, (store) => store.getAllKeys(), (taken, store) => {
      let path = name;
      for (let number = 2; taken.includes(path); number++) path = name.replace(/(\.[^.]*)?$/, ` (${number})$1`);
      store.put(entry(path, fields), path);
      return path;
    });
  }

  remove(path) {
    return transaction(this.name, (store) => store.delete(path));
  }

  // The newest first.
  async versions(path) {
    return (await transaction(this.versionsName, (store) => store.get(path))) ?? [];
  }

  keepVersion(path, notebook, reason) {
    return transaction(this.versionsName, (store) => store.get(path), (versions = [], store) => {
      if (reason === "timed" && Date.now() - versions[0]?.time < VERSION_EVERY_MS) return;
      const all = [{ time: Date.now(), reason, notebook: lightened(notebook) }, ...versions];
      const tooOld = all.filter((version) => version.reason === reason).slice(MOST_VERSIONS[reason]);
      store.put(all.filter((version) => !tooOld.includes(version)), path);
    });
  }

  async erase() {
    for (const key of Object.keys(localStorage)) if (key.startsWith(`${this.name}|`)) localStorage.removeItem(key);
    for (const name of [this.name, this.versionsName]) {
      await new Promise((onsuccess, onerror) => Object.assign(indexedDB.deleteDatabase(name), { onsuccess, onerror }));
    }
  }
}

export const asNotebook = (content) => ({ content, type: "notebook", format: "json", mimetype: "application/x-ipynb+json" });

function entry(path, fields, earlier) {
  const now = new Date().toISOString();
  return {
    ...fields, name: path.split("/").at(-1), path, size: JSON.stringify(fields.content).length, writable: true,
    created: earlier?.created ?? now, last_modified: now, replacedAt: earlier?.replacedAt,
  };
}
