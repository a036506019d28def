// A notebook as plain JSON, and how to tell the pupil's text from the lesson's.

/**
 * @typedef {{output_type: string, data?: Record<string, string | string[]>}} Output
 * @typedef {object} Cell
 * @property {string} id
 * @property {string} cell_type
 * @property {string | string[]} source
 * @property {Record<string, any>} metadata
 * @property {Output[]} [outputs]
 * @property {number | null} [execution_count]
 * @property {object} [attachments]
 * @typedef {{cells: Cell[], metadata: Record<string, any>, nbformat_minor?: number}} Notebook
 */

const LESSONS_ID = /^c\d\d[a-z]?-\d+$/;
const CHECK = /^check\(\s*(?:Exercise\(\s*)?["']([^"']+)/gm;

/** @param {string | string[]} [lines] */
export const joined = (lines = "") => [lines].flat().join("");

/** @param {Cell} cell */
export const text = (cell) => joined(cell.source).replaceAll("\r\n", "\n");

/**
 * The text that the cell was handed out with, which the site's build notes in it.
 * @param {Cell} cell
 * @returns {string | undefined}
 */
export const given = (cell) => cell.metadata.cellsim_given;

/** @param {Cell} cell */
export const isAnswerBox = (cell) => Boolean(cell.metadata.tags?.includes("answer"));

/** @param {Cell} cell */
export const isAdded = (cell) => given(cell) === undefined && !LESSONS_ID.test(cell.id);

/**
 * Whether it holds text that the lesson did not put there.
 * @param {Cell} cell
 */
export const holdsWork = (cell) => !["", given(cell)?.trim()].includes(text(cell).trim());

/**
 * The names of the exercises that this code checks.
 * @param {string} code
 */
export const checkedIn = (code) => [...code.matchAll(CHECK)].map((call) => call[1]);

/**
 * The exercises that the cell was handed out for, as one text.
 * @param {Cell} cell
 */
export const taskOf = (cell) => checkedIn(given(cell) ?? text(cell)).join();

/**
 * @param {Notebook} notebook
 * @returns {Record<string, any>}
 */
export const stampOf = (notebook) => notebook.metadata.cellsim ?? {};

/**
 * @param {Notebook} notebook
 * @param {(cell: Cell, place: number) => Cell} change
 * @returns {Notebook}
 */
export const withCells = (notebook, change) => ({ ...notebook, cells: notebook.cells.map(change) });

/**
 * A CRC-32, as Python's zlib gives it. The browser's own hashes are missing on plain HTTP.
 * @param {string} words
 */
export function digest(words) {
  const POLYNOMIAL = 0xedb88320;
  let crc = ~0;
  for (const byte of new TextEncoder().encode(words)) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? POLYNOMIAL : 0);
  }
  return (~crc >>> 0).toString(16);
}
