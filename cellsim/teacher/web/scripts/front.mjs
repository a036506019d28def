// The front page: how far this pupil has come, and taking back a notebook from elsewhere.

import { Files } from "./storage.mjs";

const MAX_BYTES = 200e6;
const filesOf = (language) => new Files(new URL(`${language}/`, location.href));

// How many of the core's exercises are right, and how many there are. Any one of a choice counts.
export function progress(notebook) {
  const outputs = notebook.cells.flatMap((cell) => cell.outputs ?? []);
  const html = outputs.map((output) => [output.data?.["text/html"] ?? ""].flat().join("")).join("");
  const isRight = ({ name }) => html.includes(`cellsim-right" data-exercise="${name}"`);
  const tasks = (part) => (notebook.metadata.cellsim?.tasks ?? []).filter((task) => task.part === part);
  const marks = tasks("core").map(isRight).concat(tasks("choice").length ? [tasks("choice").some(isRight)] : []);
  return [marks.filter(Boolean).length, marks.length];
}

async function showProgress(section) {
  const stored = await filesOf(section.lang).notebooks();
  for (const card of section.querySelectorAll("article")) {
    const isThis = ({ path, content }) => path === card.dataset.file || content.metadata.cellsim?.title === card.dataset.title;
    const [best] = stored.filter(isThis).map(({ content }) => progress(content)).sort((a, b) => b[0] - a[0]);
    if (!best) continue;
    const [right, total] = best;
    const badge = card.querySelector(".progress");
    badge.textContent = total ? `${right === total ? "✓ " : ""}${right} / ${total}` : section.dataset.started;
    badge.hidden = false;
  }
}

// It becomes the lesson itself, unless there is work on that here: then it stands beside it.
async function takeBack(section, file) {
  const notebook = file.size < MAX_BYTES && JSON.parse(await file.text());
  if (!Array.isArray(notebook.cells) || !notebook.metadata) throw new Error("not a notebook");
  const { pupil: _handedInAs, ...stamp } = notebook.metadata.cellsim ?? {};
  if (notebook.metadata.cellsim) notebook.metadata.cellsim = stamp;
  const home = document.querySelector(`section[lang="${CSS.escape(stamp.language ?? "")}"]`) ?? section;
  const cards = [...home.querySelectorAll("article")];
  const lesson = cards.find(({ dataset }) => dataset.title === stamp.title)?.dataset.file;
  const own = file.name.replace(/(\.ipynb.*|\.\w+)$/, "").replace(/[%/\\:]/g, "_");
  const nameFor = (number) => (number === 1 && lesson) || `${own} (${number}).ipynb`;
  const path = await filesOf(home.lang).add(notebook, nameFor);
  location.href = `${home.lang}/notebooks/index.html?path=${encodeURIComponent(path)}`;
}

for (const section of document.querySelectorAll("section")) {
  addEventListener("pageshow", () => showProgress(section).catch(console.warn));
  showProgress(section).catch(console.warn);
  section.querySelector(".missing").hidden = location.search !== "?missing";
  section.querySelector("input[type=file]").onchange = ({ target }) =>
    takeBack(section, target.files[0]).catch((error) => {
      console.warn(error);
      section.querySelector(error instanceof DOMException ? ".not-stored" : ".not-a-notebook").hidden = false;
    });
}
