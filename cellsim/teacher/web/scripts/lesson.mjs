// A notebook's page: who is working, then Jupyter on their files, and the course's own parts.

import { chooseCurrentCopies } from "./copies.mjs";
import { downloadAs, offerHandIn, offerVersions } from "./dialogs.mjs";
import { followLinks, startJupyter } from "./jupyter.mjs";
import { firstImports, Python } from "./kernel.mjs";
import { part, say, unsay } from "./messages.mjs";
import { keepOffline } from "./offline.mjs";
import { filesOf, isKnown, Who } from "./pupils.mjs";
import { keepStored } from "./saving.mjs";
import { withWork } from "./work.mjs";

const site = JSON.parse(document.getElementById("cellsim-site").textContent);
const root = new URL("..", location.href).href; // of this language
const address = (path) => `${root}notebooks/index.html?path=${encodeURIComponent(path)}`;
const frontPage = `${new URL("..", root)}#${site.language}`;
const path = new URLSearchParams(location.search).get("path");
const wait = (ms) => new Promise((wake) => setTimeout(wake, ms));

async function published() {
  return (await fetch(`${root}files/${path.split("/").map(encodeURIComponent).join("/")}`, { cache: "no-cache" })).json();
}

function offerCorrection({ model }, makeCurrent) {
  if (!site.editions[path] || site.editions[path] === model.getMetadata("cellsim")?.edition) return;
  say("newer").querySelector(".cellsim-take").onclick = async () => makeCurrent(withWork(await published(), model.toJSON()));
}

// The rest of the course is fetched once a lab moves, and not by the whole class at once.
async function fetchTheRest() {
  while (!document.querySelector("canvas[data-frame]")) await wait(1000);
  await wait(2000 + 8000 * Math.random());
  await keepOffline(site.language);
}

async function main() {
  let firstCellIs;
  const firstCell = new Promise((known) => (firstCellIs = known));
  const python = new Python(site.python, site.language, firstCell); // It loads while the name is typed.
  part("home").href = frontPage;
  const who = new Who(document, site.languages);
  const pupil = await who.greet();
  const files = filesOf(pupil, site.language);
  await chooseCurrentCopies(files, site.lessons);
  const stored = await files.get(path);
  if (!stored && !(path in site.editions)) return location.replace(`${new URL("..", root)}?missing#${site.language}`);

  let save = async () => {};
  who.watch(() => save().then(() => (isKnown(pupil) ? location.reload() : location.replace(frontPage))));
  const panel = await startJupyter(files, site, address);
  const { context } = panel;
  save = keepStored(context, files, stored?.replacedAt, () => isKnown(pupil));
  firstCellIs(firstImports(context.model.toJSON().cells));
  python.watch(panel.sessionContext);

  const leaveFor = (place) => save().then(() => (location.href = place));
  // The last save finds that the copy was replaced, and reloads the page.
  const makeCurrent = (notebook) => save().then(() => files.replace(path, notebook)).then(save).catch(() => say("not-stored"));
  part("title").textContent = context.model.getMetadata("cellsim")?.title ?? path;
  part("home").onclick = (event) => (event.preventDefault(), leaveFor(frontPage));
  part("rescue").onclick = () => downloadAs(pupil, context);
  offerHandIn(pupil, context, () => jupyterapp.commands.execute("notebook:run-all-cells"));
  offerVersions(files, path, makeCurrent, path in site.editions && published);
  offerCorrection(context, makeCurrent);
  followLinks(root, leaveFor);
  part("hand-in").disabled = part("versions").disabled = false;
  fetchTheRest().catch(console.warn); // The next visit goes on with it.
}

if (!path) location.replace(frontPage);
else if (!window.isTooOld) main().catch((error) => (console.error(error), unsay("loading"), say("failed")));
