// One rule joins two copies of a notebook, whether they come from two tabs, a file or a correction.
//
// A text of the pupil's gives way only to what they have since made of it. Where both copies have
// changed a cell, one text keeps the place, and the other is set below it, under a label.

/** @import {Cell, Notebook} from "./cells.mjs" */
import { digest, given, holdsWork, isAdded, stampOf, taskOf, text } from "./cells.mjs";
import { withGivenTexts, withIdsOf } from "./older.mjs";
import { isSolved } from "./verdicts.mjs";

/**
 * @typedef {Record<string, string>} Base the digest of each cell, by id, when the copies last agreed
 * @typedef {{id: string, base: Base}} HandIn
 * @typedef {{other: string, lesson: string, retired: string}} Labels in the pupil's language
 */

const MOST_HAND_INS = 50; // Without an older one, a join only sets more texts aside.

/**
 * @param {Cell[]} cells
 * @returns {Base}
 */
export const baseOf = (cells) => Object.fromEntries(cells.map((cell) => [cell.id, digest(text(cell))]));

/**
 * @param {Notebook} notebook
 * @returns {HandIn[]} the oldest first
 */
export const handIns = (notebook) => notebook.metadata.cellsim_hand_ins ?? [];

/**
 * The notebook's hand-ins, with one more. By it, the file will be told from later work.
 * @param {Notebook} notebook
 * @param {string} id never used before
 */
export function withOneMoreHandIn(notebook, id) {
  return [...handIns(notebook), { id, base: baseOf(notebook.cells.filter(holdsWork)) }].slice(-MOST_HAND_INS);
}

/** @param {Cell} cell */
export const isSetAside = (cell) => Boolean(cell.metadata.cellsim_aside);

/**
 * A raw cell, so that running the whole notebook leaves it out. Its id is the same at every join.
 * @param {Cell} cell
 * @param {string} label
 * @returns {Cell}
 */
function setAside(cell, label) {
  const id = `aside-${digest(`${cell.id} ${text(cell)}`)}`;
  const pictures = cell.attachments ? { attachments: cell.attachments } : {};
  return { id, cell_type: "raw", metadata: { cellsim_aside: true }, source: `${label}\n\n${text(cell)}`, ...pictures };
}

/**
 * @param {Cell} own
 * @param {Cell} other
 * @returns {Cell}
 */
function withTextOf(own, other) {
  if (isAdded(own) || own.cell_type === other.cell_type) return { ...other, metadata: own.metadata };
  return { ...own, source: other.source, ...(own.outputs && { outputs: [] }) };
}

/** @param {Cell} cell */
const worthOfOutputs = (cell) => Number(isSolved(cell)) + Number(Boolean(cell.outputs?.length));

/**
 * @typedef {object} Terms
 * @property {(cell: Cell) => boolean} isAsInBase
 * @property {boolean} isOtherEdition
 * @property {Labels} labels
 */

/**
 * What two copies of one cell become: the cell that keeps the place, then any that is set aside.
 * @param {Cell} own
 * @param {Cell} other
 * @param {Terms} terms
 * @returns {Cell[]}
 */
function settled(own, other, { isAsInBase, isOtherEdition, labels }) {
  if (text(own) === text(other)) return [worthOfOutputs(other) > worthOfOutputs(own) ? withTextOf(own, other) : own];
  if (isAsInBase(other)) return [own];
  if (!holdsWork(other) || text(other) === given(own)) return [isAsInBase(own) ? withTextOf(own, other) : own];

  const lessonsText = given(own) ?? "";
  const wasCorrected = isOtherEdition && lessonsText !== "" && lessonsText !== given(other);
  const isSameTask = own.cell_type === "code" && other.cell_type === "code" && taskOf(own) === taskOf(other);
  if (wasCorrected && !isSameTask) return [own, setAside(other, labels.retired)];
  if (isAsInBase(own)) return [withTextOf(own, other)];
  if (!holdsWork(own)) {
    const correction = wasCorrected ? [setAside({ ...own, source: lessonsText }, labels.lesson)] : [];
    return [withTextOf(own, other), ...correction];
  }
  if (isSolved(other) && !isSolved(own)) return [withTextOf(own, other), setAside(own, labels.other)];
  return [own, setAside(other, labels.other)];
}

/**
 * The lesson of `ours`, with the work of both.
 * @param {Notebook} ours
 * @param {Notebook} theirs
 * @param {Base} base
 * @param {Labels} labels
 * @returns {Notebook}
 */
export function join(ours, theirs, base, labels) {
  /** @param {Cell} cell */
  const isAsInBase = (cell) => base[cell.id] === digest(text(cell));
  const terms = { isAsInBase, labels, isOtherEdition: stampOf(ours).edition !== stampOf(theirs).edition };
  const theirIds = new Set(theirs.cells.map(({ id }) => id));
  const cells = ours.cells.filter((cell) => theirIds.has(cell.id) || !isAsInBase(cell)); // Or they deleted it.

  let next = 0; // the place for a cell that `ours` lacks
  for (const other of theirs.cells) {
    const place = cells.findIndex(({ id }) => id === other.id);
    /** @type {Cell[]} */
    let arrivals = [];
    if (place >= 0) {
      [cells[place], ...arrivals] = settled(cells[place], other, terms);
      next = place + 1;
    } else if (isAsInBase(other)) {
      continue; // We deleted it.
    } else if (isAdded(other)) {
      arrivals = [other];
    } else if (holdsWork(other)) {
      arrivals = [setAside(other, labels.retired)];
    }
    for (const cell of arrivals) if (!cells.some(({ id }) => id === cell.id)) cells.splice(next++, 0, cell);
  }

  const known = new Set(handIns(ours).map(({ id }) => id));
  const all = [...handIns(ours), ...handIns(theirs).filter(({ id }) => !known.has(id))];
  return { ...ours, cells, metadata: all.length ? { ...ours.metadata, cellsim_hand_ins: all } : ours.metadata };
}

/**
 * The published lesson, with the work of a copy of any edition.
 * @param {Notebook} published
 * @param {Notebook} copy
 * @param {Labels} labels
 */
export function corrected(published, copy, labels) {
  return join(published, withIdsOf(withGivenTexts(copy), published.cells), {}, labels);
}

/**
 * The last hand-in that both copies come from. It counts only for cells where both hold work, so
 * that opening a file always brings back what was deleted.
 * @param {Notebook} ours
 * @param {Notebook} theirs
 * @returns {Base}
 */
function commonBase(ours, theirs) {
  const shared = handIns(ours).findLast((own) => handIns(theirs).some(({ id }) => id === own.id));
  /** @param {[string, string]} entry */
  const isWorkInBoth = ([id]) => [ours, theirs].every(({ cells }) => cells.some((cell) => cell.id === id && holdsWork(cell)));
  return Object.fromEntries(Object.entries(shared?.base ?? {}).filter(isWorkInBoth));
}

/**
 * What a lesson's copy on this device, if there is one, becomes when a file is opened.
 * @param {Notebook | undefined} stored
 * @param {Notebook} file
 * @param {Notebook} published
 * @param {Labels} labels
 */
export function withFile(stored, file, published, labels) {
  /** @param {Notebook} notebook */
  const isUpToDate = (notebook) => stampOf(notebook).edition === stampOf(published).edition;
  const here = stored && withIdsOf(withGivenTexts(stored), published.cells);
  const onlyHere = here?.cells.filter((cell) => !published.cells.some(({ id }) => id === cell.id)) ?? [];
  const identified = withIdsOf(withGivenTexts(file), [...published.cells, ...onlyHere]);
  const brought = isUpToDate(file) ? join(published, identified, {}, labels) : identified;
  if (!here) return brought;
  const [ours, theirs] = isUpToDate(brought) && !isUpToDate(here) ? [brought, here] : [here, brought];
  return join(ours, theirs, commonBase(ours, theirs), labels);
}
