// Storing the open notebook within a second of each change, whatever another tab has stored.

import { say, unsay } from "./messages.mjs";
import { text } from "./work.mjs";

const EVERY_MS = 700;
const TOO_SLOW_MS = 5000;

const work = (cell) => JSON.stringify([cell.cell_type, text(cell), cell.outputs ?? []]);
const byId = (cells) => new Map(cells.map((cell) => [cell.id, cell]));
const signature = (cells) => cells.map((cell) => cell.id + work(cell)).join();
const textsOnly = (cells) => cells.map((cell) => (cell.outputs ? { ...cell, outputs: [] } : cell));

// A cell is changed in place where it can be, so that a caret in it stays there.
function overwrite(shared, at, cell) {
  const own = shared.cells[at];
  if (own.cell_type !== cell.cell_type) {
    shared.deleteCell(at);
    return shared.insertCell(at, cell);
  }
  const [old, wanted] = [own.getSource(), text(cell)];
  let start = 0;
  while (start < old.length && old[start] === wanted[start]) start++;
  if (old !== wanted) own.updateSource(start, old.length, wanted.slice(start));
  if (cell.outputs) own.setOutputs(cell.outputs);
}

// Bring into the open notebook what another tab has done since `base`, the cells last agreed on.
// Where both have written in one cell, both versions are kept, one below the other.
export function merge(shared, base, theirs) {
  const [before, stored] = [byId(base), byId(theirs)];
  const place = (id) => shared.cells.findIndex((cell) => cell.id === id);
  const mine = (id) => shared.cells[place(id)]?.toJSON();
  let next = 0; // where a cell that is new here belongs
  for (const cell of theirs) {
    const [old, own] = [before.get(cell.id), mine(cell.id)];
    const theyWrote = !old || text(cell) !== text(old);
    if (!own) {
      if (theyWrote) shared.insertCell(next, cell);
    } else if (old && work(cell) !== work(old) && (theyWrote ? text(own) === text(old) : work(own) === work(old))) {
      overwrite(shared, place(cell.id), cell);
    } else if (theyWrote && text(own) !== text(cell)) {
      shared.insertCell(place(cell.id) + 1, { ...cell, id: undefined, metadata: {} });
    }
    next = place(cell.id) + 1 || next;
  }
  for (const old of base) {
    if (!stored.has(old.id) && mine(old.id) && text(mine(old.id)) === text(old)) shared.deleteCell(place(old.id));
  }
}

// Returns `save`. `replacedAt` is that of the stored file when the page opened; `mayStore()` turns
// false once the pupil has erased their work.
export function keepStored(context, files, replacedAt, mayStore) {
  const { model, path } = context;
  const otherTabs = new BroadcastChannel(files.name);
  const lastWords = `${files.name}|${path}`;
  let base = model.toJSON().cells;
  let [isDue, isReplaced, queue, waiting] = [false, false, Promise.resolve(), 0];

  async function store() {
    if (isReplaced || !mayStore()) return;
    const slow = setTimeout(() => say("not-stored"), TOO_SLOW_MS);
    let agreed = base, hasWritten = false, earlier;
    try {
      await files.update(path, (file) => {
        if ((isReplaced = file?.replacedAt !== replacedAt)) return;
        // A notebook saved without ids gets new ones at each opening, and cannot be compared.
        const theirs = file?.content.cells.every((cell) => cell.id) ? file.content.cells : base;
        if (signature(theirs) !== signature(base)) merge(model.sharedModel, base, theirs);
        base = theirs;
        const notebook = model.toJSON();
        [agreed, isDue, earlier] = [notebook.cells, false, file?.content];
        hasWritten = signature(agreed) !== signature(theirs);
        return hasWritten ? notebook : undefined;
      });
      if (isReplaced) return await giveWay();
      base = agreed;
      if (!isDue) model.dirty = false;
      if (hasWritten) otherTabs.postMessage(path);
      if (hasWritten && earlier) await files.keepVersion(path, earlier, "timed");
      unsay("not-stored");
    } catch (error) {
      console.error(error);
      isDue = true;
      say("not-stored");
    } finally {
      clearTimeout(slow);
    }
  }

  // Another copy has become the current one. What was not yet stored here becomes a version.
  async function giveWay() {
    if (signature(model.toJSON().cells) !== signature(base)) await files.keepVersion(path, model.toJSON(), "replaced");
    model.dirty = false;
    location.reload();
  }

  function save() {
    waiting++;
    return (queue = queue.then(store).then(() => waiting--));
  }

  // A page that is closing has no time for the database. It can still write to localStorage.
  addEventListener("pagehide", () => {
    if (isReplaced || !mayStore() || !(isDue || waiting)) return;
    localStorage.setItem(lastWords, JSON.stringify([replacedAt, textsOnly(base), textsOnly(model.toJSON().cells)]));
  });
  // So Jupyter need not ask, in English, whether to leave.
  addEventListener("beforeunload", (event) => event.stopImmediatePropagation(), true);

  context.save = save; // Jupyter's own would ask about overwriting.
  model.contentChanged.connect(() => (isDue = true));
  const [writtenAfter, ...unsaved] = JSON.parse(localStorage.getItem(lastWords)) ?? [];
  if (unsaved.length && (writtenAfter ?? undefined) === replacedAt) merge(model.sharedModel, ...unsaved);
  if (unsaved.length) save().then(() => localStorage.removeItem(lastWords));

  setInterval(() => isDue && !waiting && save(), EVERY_MS);
  otherTabs.onmessage = ({ data }) => data === path && save();
  document.addEventListener("visibilitychange", save);
  // Otherwise a browser may drop the storage when the disk is short. Some ask the pupil first.
  addEventListener("keydown", () => navigator.storage?.persist?.(), { once: true, capture: true });
  addEventListener("pointerup", () => navigator.storage?.persist?.(), { once: true, capture: true });
  return save;
}
