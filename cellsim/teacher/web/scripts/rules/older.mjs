// Notebooks that did not come from today's site: of an earlier format, handed out as a file, or
// saved by an editor that drops cells' ids.

/** @import {Cell, Notebook} from "./cells.mjs" */
import { digest, given, isAdded, isAnswerBox, taskOf, text, withCells } from "./cells.mjs";
import { RELEASED } from "./released.mjs";

const OLD_PROMPT = /^\*(Double-cliquez ici|Dê dois cliques aqui)[^*]*\*/; // in format 3's answer box
const IDS_BY_CHANCE = 2; // Two notebooks that share more than these are copies of one.

/**
 * Where no cell says what it was handed out with, those that a release of the course had say so now.
 * All other text counts as the pupil's.
 * @param {Notebook} notebook
 */
export function withGivenTexts(notebook) {
  if (notebook.cells.some((cell) => given(cell) !== undefined)) return notebook;
  return withCells(notebook, (cell) => {
    if (RELEASED.has(digest(text(cell)))) return { ...cell, metadata: { ...cell.metadata, cellsim_given: text(cell) } };
    return isAnswerBox(cell) ? { ...cell, source: text(cell).replace(OLD_PROMPT, "").trim() } : cell;
  });
}

/**
 * @param {Cell[]} cells
 * @param {string[]} ids
 */
export const sharesIds = (cells, ids) => cells.filter(({ id }) => ids.includes(id)).length > IDS_BY_CHANCE;

/**
 * The notebook, in which each cell has the id of its counterpart among the `known`, or one of its own.
 * @param {Notebook} notebook
 * @param {Cell[]} known
 */
export function withIdsOf(notebook, known) {
  const { cells } = notebook;
  const hasLostIds = !sharesIds(cells, known.map(({ id }) => id));
  /** @type {(Cell | undefined)[]} */
  const counterparts = cells.map(() => undefined);
  /** @type {(other: Cell, place: number) => boolean} */
  const comesNext = (other, place) => place > 0 && known[known.indexOf(other) - 1] === counterparts[place - 1];
  /** @type {((cell: Cell, other: Cell, place: number) => unknown)[]} the surest first */
  const signs = [
    (cell, other) => cell.id === other.id && (isAdded(other) || taskOf(cell) === taskOf(other)),
    (cell, other) => hasLostIds && given(cell) && given(cell) === given(other),
    (cell, other) => hasLostIds && text(cell) && text(cell) === text(other),
    (cell, other) => (hasLostIds || !isAdded(cell)) && taskOf(cell) && taskOf(cell) === taskOf(other) && !isAdded(other),
    (cell, other) => cell.id === other.id,
    (cell, other, place) => hasLostIds && !isAdded(other) && cell.cell_type === other.cell_type && comesNext(other, place),
    (cell, other) => hasLostIds && isAdded(other) && !text(cell) && !text(other), // an empty one that came before
  ];
  for (const isSign of signs) {
    cells.forEach((cell, place) => {
      counterparts[place] ??= known.find((other) => isSign(cell, other, place) && !counterparts.includes(other));
    });
  }
  const taken = new Set(known.map(({ id }) => id));
  const identified = withCells(notebook, (cell, place) => {
    let id = counterparts[place]?.id ?? cell.id ?? digest(text(cell));
    while (!counterparts[place] && taken.has(id)) id = digest(id);
    taken.add(id);
    return { ...cell, id };
  });
  return { ...identified, nbformat_minor: 5 }; // Jupyter saves no id in an earlier one.
}

/**
 * A stored notebook, as Jupyter must open it: with ids, and with its prose locked.
 * @param {Notebook} notebook
 */
export function readyToOpen(notebook) {
  return withCells(withIdsOf(notebook, []), (cell) => {
    const isProse = cell.cell_type === "markdown" && given(cell) !== undefined && !isAnswerBox(cell);
    return isProse ? { ...cell, metadata: { ...cell.metadata, editable: false } } : cell;
  });
}
