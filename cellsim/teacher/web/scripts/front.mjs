// The front page: how far this pupil has come, their other files, and taking a notebook back.

/** @import {Notebook} from "./rules/cells.mjs" */
/** @import {Pupil} from "./rules/presence.mjs" */
/** @import {Files, Stored} from "./storage.mjs" */
import { notebookPage, rememberTheChoice, SITE } from "./addresses.mjs";
import { chooseCurrentCopies, COURSES, fileName, takeBack } from "./copies.mjs";
import { isBegun, isKept, isPossible, keepOffline } from "./offline.mjs";
import { ask, bytesOf, download, element, fill, on, part, say, unsay, wordsOf } from "./page.mjs";
import { stampOf, text } from "./rules/cells.mjs";
import { isSameName } from "./rules/presence.mjs";
import { tally } from "./rules/progress.mjs";
import { asNotebook } from "./storage.mjs";
import { filesOf, isAnyoneKnown, Who } from "./who.mjs";

const MAX_BYTES = 200e6;
const who = new Who(Object.keys(COURSES));
const shownLanguage = () => document.documentElement.lang;

// The name of the notice that says why something could not be done.
class Refusal extends Error {}

/** @param {Pupil} pupil */
async function storeOf(pupil, language = shownLanguage()) {
  const files = filesOf(pupil, language);
  await chooseCurrentCopies(files, language);
  return files;
}

/**
 * @param {Element} card
 * @param {Notebook | undefined} notebook
 */
function showScore(card, notebook) {
  const words = wordsOf("cards");
  const [core, practice] = notebook ? [tally(notebook, "core"), tally(notebook, "practice")] : [];
  /** @param {{right: number, total: number}} tally */
  const score = ({ right, total }) => `${right === total ? "✓ " : ""}${right} / ${total}`;
  const [badge, line] = card.querySelectorAll("b");
  Object.assign(badge, { hidden: !notebook, textContent: core?.total ? score(core) : words.started });
  Object.assign(line, { hidden: !practice?.right, textContent: practice && `${words.practice} ${score(practice)}` });
}

/** @param {Stored} file */
function content(file) {
  if (file.format === "base64") return bytesOf(file.content);
  return file.format === "json" ? JSON.stringify(file.content, null, 1) : file.content;
}

/**
 * @param {Files} files
 * @param {Stored} file
 */
function fileRow(files, file) {
  const words = wordsOf("files");
  async function remove() {
    if (!confirm(words.confirmDelete.replace("{name}", () => file.path))) return;
    await files.remove(file.path);
    await showWork();
  }
  return element(
    "li", {},
    file.content?.cells ? element("a", { href: notebookPage(shownLanguage(), file.path) }, file.path) : file.path,
    element("button", { onclick: () => download(file.name, content(file)) }, words.download),
    element("button", { onclick: remove }, words.delete),
  );
}

async function showWork() {
  who.show();
  const files = who.pupil && (await storeOf(who.pupil));
  const stored = (await files?.all()) ?? [];
  const cards = new Map([...part("cards").querySelectorAll("article")].map((card) => [card.dataset.file, card]));
  for (const [path, card] of cards) showScore(card, stored.find((file) => file.path === path)?.content);
  const others = stored.filter(({ path }) => !cards.has(path));
  part("files").replaceChildren(...(files ? others.map((file) => fileRow(files, file)) : []));
  part("erase").hidden = !files;
  part("may-be-erased").hidden = Boolean(await navigator.storage?.persisted?.());
}

async function showOffline(mustFetch = false) {
  const language = shownLanguage();
  if (!isPossible()) return;
  /** @param {string} state */
  function show(state) {
    if (language !== shownLanguage()) return;
    unsay("kept", "fetching", "keep", "unfinished");
    say(state);
  }
  if (await isKept(language)) return show("kept");
  if (!mustFetch && !isBegun(language)) return show("keep");
  if (mustFetch) scrollTo({ top: 0 }); // to where the progress shows
  const isWhole = await keepOffline(language, (percent) => {
    show("fetching");
    if (language === shownLanguage()) fill("fetching", { percent });
  });
  show(isWhole ? "kept" : "unfinished");
}

/**
 * @param {File} file
 * @returns {Promise<Notebook>}
 */
async function notebookIn(file) {
  try {
    const notebook = JSON.parse(await file.text());
    const cells = notebook.cells.map((/** @type {object} */ cell) => ({ metadata: {}, ...cell }));
    if (cells.every((/** @type {any} */ cell) => cell.cell_type && "source" in cell)) return { metadata: {}, ...notebook, cells };
  } catch (error) {
    console.warn(error);
  }
  throw new Refusal("not-a-notebook");
}

/** @param {File} file */
async function openNotebook(file) {
  const notebook = await notebookIn(file);
  const stamp = stampOf(notebook);
  let pupil = await who.identified();
  if (stamp.pupil && !isSameName(stamp.pupil, pupil.name)) {
    const answer = await ask("whose-file", { theirs: stamp.pupil, yours: pupil.name });
    if (!answer) return;
    if (answer === "theirs") pupil = who.become(stamp.pupil);
  }
  const spoken = stamp.language ?? notebook.cells.map(text).join().match(/set_language\("(\w\w)/)?.[1];
  const language = spoken in COURSES ? spoken : shownLanguage();
  who.goTo(notebookPage(language, await takeBack(await storeOf(pupil, language), language, notebook, file.name)));
}

/** @param {File} file */
async function addFile(file) {
  const reader = new FileReader();
  await new Promise((onload, onerror) => Object.assign(reader, { onload, onerror }).readAsDataURL(file));
  const fields = { content: String(reader.result).split(",")[1] ?? "", type: "file", format: "base64", mimetype: file.type };
  await (await storeOf(await who.identified())).add(fileName(file.name), fields);
}

async function newNotebook() {
  const cells = [{ id: "first", cell_type: "code", source: "", metadata: {}, outputs: [], execution_count: null }];
  const metadata = { kernelspec: { name: "python", display_name: "Python (Pyodide)", language: "python" } };
  const blank = { cells, metadata, nbformat: 4, nbformat_minor: 5 };
  const files = await storeOf(await who.identified());
  who.goTo(notebookPage(shownLanguage(), await files.add(`${wordsOf("files").draft}.ipynb`, asNotebook(blank))));
}

async function erase() {
  const { pupil } = who;
  if (!pupil || !confirm(wordsOf("erase").confirm.replace("{name}", () => pupil.name))) return;
  await who.erase(pupil);
  location.reload();
}

/**
 * Do something, say so if it fails, and show the work as it then is.
 * @param {() => Promise<unknown>} action
 */
async function act(action) {
  try {
    unsay("not-a-notebook", "too-large", "not-stored");
    await action();
    await showWork();
  } catch (error) {
    console.warn(error);
    const notice = error instanceof Refusal ? error.message : "not-stored";
    say(notice);
    part(notice).scrollIntoView({ block: "nearest" });
  }
}

/**
 * @param {string} name that of a file's input
 * @param {(file: File) => Promise<void>} action
 */
function onFile(name, action) {
  on(name, "change", async ({ target }) => {
    const picker = /** @type {HTMLInputElement} */ (target);
    const [file] = picker.files ?? [];
    if (file) await act(() => (file.size > MAX_BYTES ? Promise.reject(new Refusal("too-large")) : action(file)));
    picker.value = "";
  });
}

function refresh() {
  rememberTheChoice();
  showWork().catch(console.warn);
  showOffline().catch(console.warn);
}

onFile("take-back", openNotebook);
onFile("add-file", addFile);
on("new-notebook", "click", () => act(newNotebook));
on("erase", "click", () => act(erase));
on("pupil", "click", () => act(() => who.ask()));
on("keep-now", "click", () => showOffline(true));
addEventListener("click", ({ target }) => {
  const link = /** @type {Element} */ (target).closest("a");
  if (link?.href.startsWith(SITE.href) && link.href.includes("?path=")) who.vouch(link.href);
});
addEventListener("hashchange", refresh);
addEventListener("pageshow", refresh);
who.watch(refresh);
for (const notice of ["missing", "not-kept"]) if (location.search === `?${notice}`) say(notice);
refresh();
if (!who.pupil && isAnyoneKnown()) act(() => who.ask());
