// A lesson's two dialogs: handing it in, and going back to an earlier version.

import { download, element, part, say } from "./messages.mjs";
import { exercises, tally, unanswered, withTrueMarks } from "./work.mjs";

export function downloadAs(pupil, { model, path }) {
  const notebook = withTrueMarks(model.toJSON());
  notebook.metadata = { ...notebook.metadata, cellsim: { ...notebook.metadata.cellsim, pupil: pupil.name } };
  download(`${pupil.name} - ${path.split("/").at(-1)}`, JSON.stringify(notebook, null, 1));
}

// The programming half counts as missing only once it has been begun: it may not have been set.
function missing(notebook, words) {
  const practice = exercises(notebook, "practice");
  const tasks = [...exercises(notebook, "core"), ...(practice.some(({ status }) => status !== "todo") ? practice : [])];
  return [
    ...tasks.filter(({ status }) => status !== "right").map((task) => ({ ...task, words: `${task.title} — ${words[task.status]}` })),
    ...unanswered(notebook).map(({ question }) => ({ words: `${question} — ${words.unanswered}` })),
  ];
}

export function offerHandIn(pupil, context, runAll) {
  const dialog = part("handing-in");
  function open() {
    const lacking = missing(context.model.toJSON(), dialog.dataset);
    part("missing").querySelector("ul").replaceChildren(...lacking.map(({ words }) => element("li", {}, words)));
    [part("missing").hidden, part("complete").hidden] = [!lacking.length, lacking.length > 0];
    part("run-all").hidden = !lacking.some(({ status }) => status === "unchecked");
    dialog.querySelector("b").textContent = pupil.name;
    dialog.showModal();
  }
  part("hand-in").onclick = open;
  part("run-all").onclick = () => (dialog.close(), runAll().finally(open));
  part("download").onclick = () => (downloadAs(pupil, context), dialog.close(), say("handed-in"));
}

// `makeCurrent(notebook)` replaces the open copy. `blank()` promises the lesson as it is published.
export function offerVersions(files, path, makeCurrent, blank) {
  const dialog = part("history");
  const row = ({ time, notebook }) => {
    const when = new Date(time).toLocaleString(dialog.lang, { dateStyle: "medium", timeStyle: "short" });
    const right = tally(notebook, "core").right + tally(notebook, "practice").right;
    return element("li", {}, `${when} · ✓ ${right} `, element("button", { onclick: () => makeCurrent(notebook) }, dialog.dataset.restore));
  };
  part("versions").onclick = async () => {
    dialog.querySelector("ul").replaceChildren(...(await files.versions(path)).map(row));
    dialog.showModal();
  };
  part("afresh").hidden = !blank;
  part("afresh").onclick = async () => makeCurrent(await blank());
}
