// The verdicts that `check` has left among a cell's outputs.

/** @import {Cell, Notebook, Output} from "./cells.mjs" */
import { digest, joined, text, withCells } from "./cells.mjs";

/** @typedef {{name: string, status: string, code?: string}} Verdict */

const VERDICT = /cellsim-(todo|wrong|right)" data-exercise="([^"]*)"(?: data-code="(\w*)")?/g;

// A text in quotes is matched first, so that a # within it starts no comment.
const COMMENT = /(("""|''')[^]*?\2|(["'])(?:\\.|[^\\\n])*?\3)|#.*/g;
const COMMENT_IN_FORMAT_4 = /()#.*/g;

/**
 * The same as `code_digest` in Python.
 * @param {string} code
 */
export function codeDigest(code, comment = COMMENT) {
  const lines = code.replace(comment, "$1").split("\n").map((line) => line.trimEnd());
  return digest(lines.filter(Boolean).join("\n"));
}

/**
 * @param {Output} output
 * @returns {Verdict[]}
 */
function verdictsIn(output) {
  const found = joined(output.data?.["text/html"]).matchAll(VERDICT);
  return [...found].map(([, status, name, code]) => ({ status, name, code }));
}

/**
 * Whether the cell's code has changed since this verdict.
 * @param {Cell} cell
 * @param {Verdict} verdict
 */
const isStale = (cell, { code }) => Boolean(code) && ![COMMENT, COMMENT_IN_FORMAT_4].some((comment) => code === codeDigest(text(cell), comment));

/**
 * The cell's verdicts. One on code that has changed since has the status "unchecked".
 * @param {Cell} cell
 */
export function verdictsOf(cell) {
  const saved = (cell.outputs ?? []).flatMap(verdictsIn);
  return saved.map((verdict) => (isStale(cell, verdict) ? { ...verdict, status: "unchecked" } : verdict));
}

/** @param {Cell} cell */
export const isSolved = (cell) => verdictsOf(cell).some(({ status }) => status === "right");

/**
 * @param {Notebook} notebook
 * @param {(output: Output, cell: Cell) => boolean} isKept
 */
function withOutputs(notebook, isKept) {
  return withCells(notebook, (cell) => (cell.outputs ? { ...cell, outputs: cell.outputs.filter((output) => isKept(output, cell)) } : cell));
}

/** @param {Notebook} notebook */
export const withOnlyVerdicts = (notebook) => withOutputs(notebook, (output) => verdictsIn(output).length > 0);

/** @param {Notebook} notebook */
export const withoutOutputs = (notebook) => withOutputs(notebook, () => false);

/** @param {Notebook} notebook */
export function withoutStaleVerdicts(notebook) {
  return withOutputs(notebook, (output, cell) => !verdictsIn(output).some((verdict) => isStale(cell, verdict)));
}
