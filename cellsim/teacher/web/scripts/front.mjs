// The front page: how far this pupil has come, their other files, and taking a notebook back.

import { chooseCurrentCopies, fileName, takeBack } from "./copies.mjs";
import { download, element } from "./messages.mjs";
import { keepOffline, offlineState } from "./offline.mjs";
import { currentPupil, erase, filesOf, isSamePerson, Who } from "./pupils.mjs";
import { asNotebook } from "./storage.mjs";
import { tally, text } from "./work.mjs";

const MAX_BYTES = 200e6;
const lessons = JSON.parse(document.getElementById("cellsim-lessons").textContent); // by language
const languages = Object.keys(lessons);
const address = (language, path) => `${language}/notebooks/index.html?path=${encodeURIComponent(path)}`;

async function storeOf(pupil, language) {
  const files = filesOf(pupil, language);
  await chooseCurrentCopies(files, lessons[language]);
  return files;
}

function showScore(card, notebook, words) {
  const [core, practice] = ["core", "practice"].map((part) => notebook && tally(notebook, part));
  const score = ({ right, total }) => `${right === total ? "✓ " : ""}${right} / ${total}`;
  Object.assign(card.querySelector(".progress"), { hidden: !notebook, textContent: core?.total ? score(core) : words.started });
  Object.assign(card.querySelector(".practice"), { hidden: !practice?.right, textContent: practice && `${words.practice} ${score(practice)}` });
}

function content(file) {
  if (file.format === "base64") return Uint8Array.from(atob(file.content), (letter) => letter.charCodeAt(0));
  return file.format === "json" ? JSON.stringify(file.content, null, 1) : file.content;
}

function fileRow(section, files, file) {
  const words = section.dataset;
  const remove = () => confirm(words.confirmDelete.replace("{name}", () => file.path)) && files.remove(file.path).then(() => show(section));
  return element(
    "li", {},
    file.content?.cells ? element("a", { href: address(section.lang, file.path) }, file.path) : file.path,
    element("button", { onclick: () => download(file.name, content(file)) }, words.download),
    element("button", { onclick: remove }, words.delete),
  );
}

async function show(section) {
  const files = currentPupil() && (await storeOf(currentPupil(), section.lang));
  const stored = (await files?.all()) ?? [];
  const cards = [...section.querySelectorAll("article")];
  for (const card of cards) showScore(card, stored.find(({ path }) => path === card.dataset.file)?.content, section.dataset);
  const others = stored.filter(({ path }) => !cards.some((card) => card.dataset.file === path));
  section.querySelector(".files ul").replaceChildren(...others.map((file) => fileRow(section, files, file)));
  section.querySelector(".erase").hidden = !files;
}

async function showOffline(section) {
  if ((await offlineState(section.lang)) === "partial") await keepOffline(section.lang).catch(console.warn);
  section.querySelector(".offline").hidden = (await offlineState(section.lang)) !== "ready";
}

async function openNotebook(section, pupil, file) {
  const notebook = file.size < MAX_BYTES && JSON.parse(await file.text());
  if (!Array.isArray(notebook.cells) || !notebook.metadata) throw new Error("not a notebook");
  const stamp = notebook.metadata.cellsim ?? {};
  const whose = section.dataset.confirmOwner.replace(/{(\w+)}/g, (_field, name) => ({ theirs: stamp.pupil, yours: pupil.name })[name]);
  if (stamp.pupil && !isSamePerson(stamp.pupil, pupil.name) && !confirm(whose)) return;
  const spoken = stamp.language ?? notebook.cells.map(text).join().match(/set_language\("(\w\w)/)?.[1];
  const language = languages.includes(spoken) ? spoken : section.lang;
  location.href = address(language, await takeBack(await storeOf(pupil, language), lessons[language], notebook, file.name));
}

async function addFile(section, pupil, file) {
  if (file.size > MAX_BYTES) throw new DOMException("too large");
  const reader = new FileReader();
  await new Promise((onload, onerror) => Object.assign(reader, { onload, onerror }).readAsDataURL(file));
  const fields = { content: reader.result.split(",")[1] ?? "", type: "file", format: "base64", mimetype: file.type };
  await filesOf(pupil, section.lang).add(fileName(file.name), fields);
  await show(section);
}

async function newNotebook(section, pupil) {
  const cells = [{ id: "first", cell_type: "code", source: "", metadata: {}, outputs: [], execution_count: null }];
  const metadata = { kernelspec: { name: "python", display_name: "Python (Pyodide)", language: "python" } };
  const blank = asNotebook({ cells, metadata, nbformat: 4, nbformat_minor: 5 });
  location.href = address(section.lang, await filesOf(pupil, section.lang).add(`${section.dataset.draft}.ipynb`, blank));
}

for (const section of document.querySelectorAll("section")) {
  const part = (selector) => section.querySelector(selector);
  const who = new Who(section, languages);
  const refresh = () => show(section).catch(console.warn);
  // Do something as the pupil at the keyboard, and say so if it fails.
  const act = (action, ...rest) => who.greet().then((pupil) => action(section, pupil, ...rest)).catch((error) => {
    console.warn(error);
    const notice = part(error instanceof DOMException ? ".not-stored" : ".not-a-notebook");
    notice.hidden = false;
    notice.scrollIntoView({ block: "nearest" });
  });
  const withFile = (action) => ({ target }) => act(action, target.files[0]).finally(() => (target.value = ""));

  part(".missing").hidden = location.search !== "?missing";
  part(".take-back").onchange = withFile(openNotebook);
  part(".add-file").onchange = withFile(addFile);
  part(".new-notebook").onclick = () => act(newNotebook);
  part(".erase").onclick = async () => {
    if (!confirm(section.dataset.confirmErase.replace("{name}", () => currentPupil().name))) return;
    await erase(currentPupil(), languages);
    location.reload();
  };
  who.watch(refresh);
  if (currentPupil() && !section.hidden) who.greet();
  addEventListener("pageshow", refresh);
  addEventListener("hashchange", () => (who.show(), refresh()));
  refresh();
  showOffline(section).catch(console.warn);
}
