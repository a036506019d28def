// The pupil's files, in the database where JupyterLite keeps them for one language's address.

const FILES = "files";

function opened(name, version) {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(name, version);
    request.onupgradeneeded = () => request.result.objectStoreNames.contains(FILES) || request.result.createObjectStore(FILES);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class Files {
  constructor(languageAddress) {
    this.name = `JupyterLite Storage - ${new URL(languageAddress).pathname}`;
  }

  // Read, then let `use(result, store)` write. No other tab can come between the two.
  async #transaction(read, use) {
    let database = await opened(this.name);
    if (!database.objectStoreNames.contains(FILES)) {
      database.close();
      database = await opened(this.name, database.version + 1);
    }
    return new Promise((resolve, reject) => {
      const transaction = database.transaction(FILES, "readwrite");
      const request = read(transaction.objectStore(FILES));
      let answer;
      request.onsuccess = () => (answer = use(request.result, transaction.objectStore(FILES)));
      transaction.oncomplete = () => resolve(answer);
      transaction.onabort = () => reject(transaction.error);
    }).finally(() => database.close());
  }

  notebooks() {
    return this.#transaction((store) => store.getAll(), (all) => all.filter((file) => file?.content?.cells));
  }

  // `change(stored notebook, or undefined)` returns the notebook to store, or nothing.
  update(path, change) {
    return this.#transaction((store) => store.get(path), (file, store) => {
      const content = change(file?.content);
      if (content) store.put(entry(path, content, file), path);
    });
  }

  // Store a notebook under the first of `nameFor(1)`, `nameFor(2)`… that is free, and return it.
  add(content, nameFor) {
    return this.#transaction((store) => store.getAllKeys(), (taken, store) => {
      let number = 1;
      while (taken.includes(nameFor(number))) number++;
      store.put(entry(nameFor(number), content), nameFor(number));
      return nameFor(number);
    });
  }
}

function entry(path, content, earlier) {
  const now = new Date().toISOString();
  return {
    name: path.split("/").at(-1), path, content, size: JSON.stringify(content).length,
    created: earlier?.created ?? now, last_modified: now,
    type: "notebook", format: "json", mimetype: "application/x-ipynb+json", writable: true,
  };
}
