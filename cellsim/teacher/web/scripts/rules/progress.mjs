// How far a pupil has come in a lesson: what the front page shows, and what Hand in finds missing.

/** @import {Notebook} from "./cells.mjs" */
import { checkedIn, holdsWork, isAdded, stampOf, text } from "./cells.mjs";
import { withGivenTexts } from "./older.mjs";
import { verdictsOf } from "./verdicts.mjs";

/** @typedef {{name: string, title: string, part: string, status: string}} Exercise */

const BEST_FIRST = ["right", "unchecked", "wrong", "todo"];

/**
 * The best status of each exercise that has one, by name.
 * @param {Notebook} notebook
 */
export function statuses(notebook) {
  /** @type {Map<string, string>} */
  const best = new Map();
  for (const cell of withGivenTexts(notebook).cells) {
    const isWritten = cell.cell_type === "code" && holdsWork(cell);
    const neverRun = isWritten ? checkedIn(text(cell)).map((name) => ({ name, status: "unchecked" })) : [];
    const saved = verdictsOf(cell);
    for (const { name, status } of saved.length ? saved : neverRun) {
      if (BEST_FIRST.indexOf(status) <= BEST_FIRST.indexOf(best.get(name) ?? "todo")) best.set(name, status);
    }
  }
  return best;
}

/**
 * The exercises of one part. Of a choice, the best counts as one of the core.
 * @param {Notebook} notebook
 * @param {"core" | "practice"} part
 */
export function exercises(notebook, part) {
  const found = statuses(notebook);
  /** @type {Exercise[]} */
  const listed = stampOf(notebook).tasks ?? [];
  const all = listed.map((task) => ({ ...task, status: found.get(task.name) ?? "todo" }));
  const choice = all.filter((task) => part === "core" && task.part === "choice");
  choice.sort((one, other) => BEST_FIRST.indexOf(one.status) - BEST_FIRST.indexOf(other.status));
  return [...all.filter((task) => task.part === part), ...choice.slice(0, 1)];
}

/**
 * @param {Notebook} notebook
 * @param {"core" | "practice"} part
 */
export function tally(notebook, part) {
  const all = exercises(notebook, part);
  return { right: all.filter((task) => task.status === "right").length, total: all.length };
}

/** @param {Notebook} notebook */
export const solvedCount = (notebook) => [...statuses(notebook).values()].filter((status) => status === "right").length;

/**
 * The questions with no answer, in their box or in a cell that the pupil has added beside it.
 * @param {Notebook} notebook
 */
export function unanswered(notebook) {
  const { cells } = withGivenTexts(notebook);
  /** @type {{cell: string, question: string}[]} */
  const questions = stampOf(notebook).questions ?? [];
  return questions.filter((question) => {
    const place = cells.findIndex(({ id }) => id === question.cell);
    const beside = [cells[place - 1], cells[place + 1]].filter((cell) => cell && isAdded(cell));
    return place < 0 || ![cells[place], ...beside].some(holdsWork);
  });
}
