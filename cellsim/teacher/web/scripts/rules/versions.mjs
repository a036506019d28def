// Which earlier copies of a notebook are kept, and when.

/** @import {Notebook} from "./cells.mjs" */
import { holdsWork, text } from "./cells.mjs";
import { solvedCount } from "./progress.mjs";
import { withOnlyVerdicts } from "./verdicts.mjs";

/**
 * @typedef {"timed" | "deletion" | "handed-in" | "replaced" | "file"} Reason
 * @typedef {{time: number, reason: Reason, notebook: Notebook}} Version
 */

export const TIMED_EVERY_MS = 3 * 60_000;
export const MOST_TIMED = 30;
export const MOST_OTHERS = 100;
export const A_DELETION = 20; // letters, taken from one cell

/** @param {Notebook} notebook */
const workIn = (notebook) => notebook.cells.filter(holdsWork).map(text);

/** @param {Version} version */
const essence = ({ notebook }) => JSON.stringify([notebook.cells.map(text), solvedCount(notebook)]);

/**
 * The versions, newest first, with this one among them if it is due. None is there twice.
 * @param {Version[]} versions
 * @param {Version} version
 */
export function withVersion(versions, version) {
  const isTimed = version.reason === "timed";
  const isEarly = isTimed && versions.length > 0 && version.time - versions[0].time < TIMED_EVERY_MS;
  if (isEarly || !workIn(version.notebook).length) return versions;

  const twin = versions.find((other) => essence(other) === essence(version));
  const outranksTwin = version.reason === "handed-in" || (!isTimed && twin?.reason !== "handed-in");
  if (twin && !outranksTwin) return versions;

  const all = [{ ...version, notebook: withOnlyVerdicts(version.notebook) }, ...versions.filter((other) => other !== twin)];
  const alike = all.filter((other) => (other.reason === "timed") === isTimed);
  if (alike.length <= (isTimed ? MOST_TIMED : MOST_OTHERS)) return all;
  const dropped = leastMissed(alike.slice(1), all);
  return all.filter((other) => other !== dropped);
}

/**
 * The oldest whose every text is also in a version that stays for long; or else the oldest. Never the best.
 * @param {Version[]} candidates
 * @param {Version[]} all
 */
function leastMissed(candidates, all) {
  const scores = all.map(({ notebook }) => solvedCount(notebook));
  const best = all[scores.indexOf(Math.max(...scores))];
  const lasting = all.filter(({ reason }) => reason !== "timed").map((version) => ({ version, texts: workIn(version.notebook) }));
  /** @param {Version} candidate */
  function isSpare(candidate) {
    const elsewhere = lasting.flatMap(({ version, texts }) => (version === candidate ? [] : texts));
    return workIn(candidate.notebook).every((words) => elsewhere.some((other) => other.includes(words)));
  }
  const others = candidates.filter((candidate) => candidate !== best);
  return others.findLast(isSpare) ?? others.at(-1);
}

/**
 * How many of the letters of `before` are not in `after`, if the two differ in one stretch.
 * @param {string} before
 * @param {string} after
 */
function lettersLost(before, after) {
  const shortest = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shortest && before[head] === after[head]) head++;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return before.length - head - tail;
}

/**
 * The most letters that any one piece of work has lost. A piece that is gone has lost Infinity.
 * @param {Notebook} before
 * @param {Notebook} after
 */
function greatestLoss(before, after) {
  const losses = before.cells.filter(holdsWork).map((cell) => {
    const later = after.cells.find(({ id }) => id === cell.id);
    return later && holdsWork(later) ? lettersLost(text(cell), text(later)) : Infinity;
  });
  return Math.max(0, ...losses);
}

// It is shown the notebook at each save. A deletion may take many saves, one letter at a time.
export class Deletions {
  /** @type {Notebook | undefined} */
  #reported;

  /** @param {Notebook} notebook */
  constructor(notebook) {
    this.fullest = notebook; // as it was when something was last written
  }

  /**
   * The notebook as it was before a deletion, if there has been one since the last was reported.
   * @param {Notebook} notebook
   */
  before(notebook) {
    const { fullest } = this;
    const hasNewText = greatestLoss(notebook, fullest) > 0;
    if (hasNewText) this.fullest = notebook;
    if (fullest === this.#reported || greatestLoss(fullest, notebook) < A_DELETION) return undefined;
    this.#reported = fullest;
    return fullest;
  }
}
