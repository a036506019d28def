// Handing a lesson in: what is still missing, and the file.

/** @import {Notebook} from "./rules/cells.mjs" */
/** @import {Saver} from "./saving.mjs" */
import { dialog, download, element, fill, newId, on, part, wordsOf } from "./page.mjs";
import { stampOf } from "./rules/cells.mjs";
import { withOneMoreHandIn } from "./rules/joining.mjs";
import { exercises, unanswered } from "./rules/progress.mjs";
import { withoutStaleVerdicts } from "./rules/verdicts.mjs";

/**
 * @param {Saver} saver
 * @param {string} name the pupil's
 */
function downloadSigned(saver, name) {
  saver.model.setMetadata("cellsim_hand_ins", withOneMoreHandIn(saver.notebook(), newId()));
  const notebook = withoutStaleVerdicts(saver.notebook());
  notebook.metadata = { ...notebook.metadata, cellsim: { ...stampOf(notebook), pupil: name } };
  download(`${name} - ${saver.path.split("/").at(-1)}`, JSON.stringify(notebook, null, 1));
  saver.keepVersion("handed-in");
  saver.save(); // The tab is often closed next.
}

/**
 * The programming half counts as missing only once it has been begun: it may not have been set.
 * @param {Notebook} notebook
 */
function missing(notebook) {
  const practice = exercises(notebook, "practice");
  const set = [...exercises(notebook, "core"), ...(practice.some(({ status }) => status !== "todo") ? practice : [])];
  const questions = unanswered(notebook).map(({ question }) => ({ title: question, status: "unanswered" }));
  return [...set.filter(({ status }) => status !== "right"), ...questions];
}

/**
 * @param {Saver} saver
 * @param {string} name the pupil's
 * @param {{runAll: () => Promise<unknown>, changePupil: () => unknown, handedIn: () => unknown}} page
 */
export function offerHandIn(saver, name, page) {
  const box = dialog("handing-in");
  function open() {
    const [lacking, words] = [missing(saver.notebook()), wordsOf("handing-in")];
    part("missing-list").replaceChildren(...lacking.map(({ title, status }) => element("li", {}, `${title} — ${words[status]}`)));
    part("missing").hidden = !lacking.length;
    part("complete").hidden = lacking.length > 0;
    part("run-all").hidden = !lacking.some(({ status }) => status === "unchecked");
    fill("handing-in", { name });
    box.showModal();
  }
  on("hand-in", "click", open);
  for (const button of ["run-all", "not-me", "download"]) on(button, "click", () => box.close());
  on("run-all", "click", () => page.runAll().finally(open));
  on("not-me", "click", page.changePupil);
  for (const button of ["download", "rescue"]) on(button, "click", () => downloadSigned(saver, name));
  on("download", "click", page.handedIn);
}
