// The files that someone has chosen or dropped, each under its path within what they gave.

/** @import {Chosen} from "./marker.mjs" */

/** @param {Chosen[]} files */
const inOrder = (files) => files.sort((one, other) => (one.name < other.name ? -1 : 1));

/** @param {HTMLInputElement} picker */
export const chosenIn = (picker) => inOrder([...(picker.files ?? [])].map((file) => ({ name: file.webkitRelativePath || file.name, file })));

/** @param {DataTransfer} dropped */
export async function droppedIn(dropped) {
  // The items are gone as soon as anything is awaited.
  const items = [...dropped.items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const found = items.map(({ entry, file }) => (entry?.isDirectory ? within(entry) : file ? [{ name: file.name, file }] : []));
  return inOrder((await Promise.all(found)).flat());
}

/**
 * What cannot be opened is given as an empty file, so that it is named among those left out.
 * @param {FileSystemEntry} entry
 * @returns {Promise<Chosen[]>}
 */
async function within(entry) {
  const name = entry.fullPath.slice(1);
  try {
    if (entry.isFile) return [{ name, file: await new Promise((...ends) => /** @type {FileSystemFileEntry} */ (entry).file(...ends)) }];
    const inner = await entriesOf(/** @type {FileSystemDirectoryEntry} */ (entry));
    return (await Promise.all(inner.map(within))).flat();
  } catch (error) {
    console.warn(error);
    return [{ name, file: new File([], entry.name) }];
  }
}

/**
 * A folder gives its entries a hundred at a time.
 * @param {FileSystemDirectoryEntry} folder
 */
async function entriesOf(folder) {
  const reader = folder.createReader();
  /** @type {FileSystemEntry[]} */
  const entries = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((...ends) => reader.readEntries(...ends));
    if (!some.length) return entries;
    entries.push(...some);
  }
}
