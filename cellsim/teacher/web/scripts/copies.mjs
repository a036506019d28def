// One current copy to a lesson: what becomes of other copies, from elsewhere or from before.

import { asNotebook } from "./storage.mjs";
import { lessonOf, tally, withWork } from "./work.mjs";

// A name that Jupyter can open again.
export const fileName = (name) => name.replace(/[%/\\:#?]/g, "_");

// A notebook from elsewhere becomes its lesson's current copy. Returns its path.
export async function takeBack(files, lessons, notebook, name) {
  const { pupil: _handedInBy, ...stamp } = notebook.metadata.cellsim ?? {};
  if (notebook.metadata.cellsim) notebook.metadata.cellsim = stamp;
  const lesson = lessonOf(notebook, lessons);
  if (!lesson) return files.add(`${fileName(name.replace(/(\.ipynb.*|\.\w+)$/, ""))}.ipynb`, asNotebook(notebook));
  const here = await files.get(lesson.path);
  await files.replace(lesson.path, here ? withWork(notebook, here.content) : notebook);
  return lesson.path;
}

// Before the site asked for names, a lesson could have several copies. Once, the most advanced one
// becomes current. Every one of them stays among the pupil's files.
export async function chooseCurrentCopies(files, lessons) {
  const done = `${files.name}|chosen`;
  if (localStorage.getItem(done)) return;
  const notebooks = (await files.all()).filter((file) => file.content?.cells);
  const right = (file) => tally(file.content, "core").right;
  notebooks.sort((a, b) => right(b) - right(a) || b.last_modified.localeCompare(a.last_modified));
  for (const lesson of lessons) {
    const best = notebooks.find((file) => lessonOf(file.content, lessons) === lesson);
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
