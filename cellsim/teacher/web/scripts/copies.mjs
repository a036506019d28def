// One current copy to a lesson: what becomes of other copies, from elsewhere or from before.

/** @import {Notebook} from "./rules/cells.mjs" */
/** @import {Files, Stored} from "./storage.mjs" */
import { published } from "./addresses.mjs";
import { built } from "./page.mjs";
import { stampOf, text } from "./rules/cells.mjs";
import { isSetAside, withFile } from "./rules/joining.mjs";
import { sharesIds } from "./rules/older.mjs";
import { tally } from "./rules/progress.mjs";
import { asNotebook } from "./storage.mjs";

/**
 * @typedef {{path: string, title: string, ids: string[]}} Lesson
 * @typedef {{lessons: Lesson[], labels: import("./rules/joining.mjs").Labels}} Course
 */

const NEWS = "cellsim news"; // in sessionStorage: the messages that the next lesson's page must show

/** @type {Record<string, Course>} by language */
export const COURSES = built("cellsim-courses");

export const labels = () => Object.values(COURSES)[0].labels; // A lesson's page has one course.

/**
 * A name that Jupyter can open again.
 * @param {string} name
 */
export const fileName = (name) => name.replace(/[%/\\:#?]/g, "_");

/**
 * Which lesson this is a copy of: by its cells' ids, or else by its title.
 * @param {Notebook} notebook
 * @param {string} language
 */
function lessonOf(notebook, language) {
  const { lessons } = COURSES[language];
  const title = stampOf(notebook).title ?? notebook.cells.map(text)[0]?.match(/^# (.*)/)?.[1];
  return lessons.find(({ ids }) => sharesIds(notebook.cells, ids)) ?? lessons.find((lesson) => lesson.title === title);
}

/**
 * Have the page that opens next say what a join has done.
 * @param {Notebook | undefined} before
 * @param {Notebook} after
 * @param {string[]} messages
 */
export function leaveNews(before, after, ...messages) {
  const hasNewAside = after.cells.some((cell) => isSetAside(cell) && !before?.cells.some(({ id }) => id === cell.id));
  sessionStorage.setItem(NEWS, JSON.stringify(hasNewAside ? [...messages, "both-kept"] : messages));
}

/** @returns {string[]} */
export function takeNews() {
  const news = JSON.parse(sessionStorage.getItem(NEWS) ?? "[]");
  sessionStorage.removeItem(NEWS);
  return news;
}

/**
 * Join a notebook from elsewhere to its lesson's copy, or else add it to the files. Returns its path.
 * @param {Files} files
 * @param {string} language
 * @param {Notebook} notebook
 * @param {string} name
 */
export async function takeBack(files, language, notebook, name) {
  delete stampOf(notebook).pupil;
  const path = lessonOf(notebook, language)?.path;
  if (!path) return files.add(`${fileName(name.replace(/(\.ipynb.*|\.\w+)$/, ""))}.ipynb`, asNotebook(notebook));
  const lesson = await published(language, path);
  const here = (await files.get(path))?.content;
  const joined = withFile(here, notebook, lesson, COURSES[language].labels);
  await files.keepVersion(path, notebook, "file");
  await files.replace(path, joined);
  const isUnchanged = String(here?.cells.map(text)) === String(joined.cells.map(text));
  if (here) leaveNews(here, joined, isUnchanged ? "nothing-new" : "file-joined");
  return path;
}

/**
 * Before the site asked for names, a lesson could have several copies. Once, the most advanced one
 * becomes current. Every one of them stays among the pupil's files.
 * @param {Files} files
 * @param {string} language
 */
export async function chooseCurrentCopies(files, language) {
  const done = `${files.name}|chosen`;
  if (localStorage.getItem(done)) return;
  const notebooks = (await files.all()).filter((file) => file.content?.cells);
  /** @param {Stored} file */
  const right = (file) => tally(file.content, "core").right;
  notebooks.sort((a, b) => right(b) - right(a) || b.last_modified.localeCompare(a.last_modified));
  for (const lesson of COURSES[language].lessons) {
    const best = notebooks.find((file) => lessonOf(file.content, language) === lesson);
    const displaced = notebooks.find((file) => file.path === lesson.path);
    if (!best || best === displaced) continue;
    if (displaced) await files.add(lesson.path, asNotebook(displaced.content));
    await files.replace(lesson.path, best.content);
  }
  for (const file of notebooks.filter(({ name }) => name.includes("%"))) {
    await files.add(fileName(file.name), asNotebook(file.content));
    await files.remove(file.path);
  }
  localStorage.setItem(done, "yes");
}
