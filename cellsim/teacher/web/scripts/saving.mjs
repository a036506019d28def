// Storing the open notebook within a second of each change, whatever another tab has stored.

import { say, unsay } from "./messages.mjs";

const EVERY_MS = 700;
const TOO_SLOW_MS = 5000;

const text = (cell) => [cell.source].flat().join("");
const work = (cell) => JSON.stringify([cell.cell_type, text(cell), cell.outputs ?? []]);
const byId = (cells) => new Map(cells.map((cell) => [cell.id, cell]));
const signature = (cells) => cells.map((cell) => cell.id + work(cell)).join();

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
      const at = place(cell.id);
      shared.deleteCell(at);
      shared.insertCell(at, cell);
    } else if (theyWrote && text(own) !== text(cell)) {
      shared.insertCell(place(cell.id) + 1, { ...cell, id: undefined });
    }
    next = place(cell.id) + 1 || next;
  }
  for (const old of base) {
    if (!stored.has(old.id) && mine(old.id) && text(mine(old.id)) === text(old)) shared.deleteCell(place(old.id));
  }
}

export function keepStored(context, files) {
  const { model } = context;
  const otherTabs = new BroadcastChannel(files.name);
  let base = model.toJSON().cells;
  let [isDue, queue, waiting] = [false, Promise.resolve(), 0];

  async function store() {
    const slow = setTimeout(() => say("not-stored"), TOO_SLOW_MS);
    let agreed = base, hasWritten = false;
    try {
      await files.update(context.path, (stored) => {
        // A notebook saved without ids gets new ones at each opening, and cannot be compared.
        const theirs = stored?.cells.every((cell) => cell.id) ? stored.cells : base;
        if (signature(theirs) !== signature(base)) merge(model.sharedModel, base, theirs);
        base = theirs;
        const notebook = model.toJSON();
        [agreed, isDue] = [notebook.cells, false];
        hasWritten = signature(agreed) !== signature(theirs);
        return hasWritten ? notebook : undefined;
      });
      base = agreed;
      if (!isDue) model.dirty = false;
      if (hasWritten) otherTabs.postMessage(context.path);
      unsay("not-stored");
    } catch (error) {
      console.error(error);
      isDue = true;
      say("not-stored");
    } finally {
      clearTimeout(slow);
    }
  }

  function save() {
    waiting++;
    return (queue = queue.then(store).then(() => waiting--));
  }

  context.save = save; // Jupyter's own would ask about overwriting.
  model.contentChanged.connect(() => (isDue = true));
  setInterval(() => isDue && !waiting && save(), EVERY_MS);
  otherTabs.onmessage = ({ data }) => data === context.path && save();
  document.addEventListener("visibilitychange", save);
  // Otherwise a browser may drop the storage when the disk is short. Some ask the pupil first.
  addEventListener("keydown", () => navigator.storage?.persist?.(), { once: true, capture: true });
  addEventListener("pointerup", () => navigator.storage?.persist?.(), { once: true, capture: true });
  return save;
}
