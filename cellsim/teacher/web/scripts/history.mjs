// Going back: to an earlier version of the notebook, or to before a cell was deleted.

/** @import {Cell, Notebook} from "./rules/cells.mjs" */
/** @import {Version} from "./rules/versions.mjs" */
/** @import {Saver} from "./saving.mjs" */
import { dialog, element, on, part, say, unsay, wordsOf } from "./page.mjs";
import { holdsWork, text } from "./rules/cells.mjs";
import { withGivenTexts } from "./rules/older.mjs";
import { solvedCount } from "./rules/progress.mjs";

/**
 * What the pupil wrote, each piece under the lesson's last heading.
 * @param {Notebook} notebook
 */
function* workIn(notebook) {
  let heading;
  for (const cell of withGivenTexts(notebook).cells) {
    if (holdsWork(cell)) {
      if (heading) yield element("b", {}, heading);
      yield element("pre", { className: `cellsim-of-${cell.cell_type}` }, text(cell));
      heading = undefined;
    } else if (cell.cell_type === "markdown") {
      heading = [...text(cell).matchAll(/^#+ (.*)/gm)].at(-1)?.[1] ?? heading;
    }
  }
}

/**
 * @param {Saver} saver
 * @param {(() => Promise<Notebook>) | undefined} blank promises the lesson as it is published
 */
export function offerVersions(saver, blank) {
  const [box, words] = [dialog("history"), wordsOf("history")];
  /** @param {Notebook} notebook */
  const makeCurrent = (notebook) => saver.replace(() => notebook).catch(() => say("not-stored"));
  /** @param {Version} version */
  function row({ time, reason, notebook }) {
    const when = new Date(time).toLocaleString(box.lang, { dateStyle: "medium", timeStyle: "short" });
    const why = box.getAttribute(`data-${reason}`);
    const summary = element("summary", {}, [when, why, `✓\u00a0${solvedCount(notebook)}`].filter(Boolean).join(" · "));
    const restore = element("button", { onclick: () => makeCurrent(notebook) }, words.restore);
    return element("details", {}, summary, ...workIn(notebook), restore);
  }
  on("versions", "click", async () => {
    await saver.save();
    const versions = await saver.files.versions(saver.path);
    part("version-list").replaceChildren(...(versions.length ? versions.map(row) : [words.none]));
    box.showModal();
  });
  part("afresh").hidden = !blank;
  on("afresh", "click", () => blank?.().then(makeCurrent, () => (box.close(), say("no-lesson"))));
}

/**
 * Each press brings back one more of the cells that were deleted, the last first.
 * @param {Saver} saver
 */
export function offerDeletedCells(saver) {
  const shared = saver.model.sharedModel;
  const deleteCell = shared.deleteCell.bind(shared);
  /** @type {{cell: Cell, place: number}[]} */
  const deleted = [];
  shared.deleteCell = (/** @type {number} */ place) => {
    const cell = shared.cells[place].toJSON();
    if (holdsWork(cell)) {
      saver.keepVersion("deletion");
      deleted.push({ cell, place });
      say("deleted");
    }
    deleteCell(place);
  };
  on("undelete", "click", () => {
    const last = deleted.pop();
    const isBack = saver.notebook().cells.some(({ id }) => id === last?.cell.id);
    if (last && !isBack) shared.insertCell(Math.min(last.place, shared.cells.length), last.cell);
    if (!deleted.length) unsay("deleted");
  });
}
