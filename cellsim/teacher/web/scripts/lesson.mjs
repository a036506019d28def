// A notebook's page: who is working, then Jupyter on their files, and the course's own parts.

/** @import {Pupil} from "./rules/presence.mjs" */
import { frontPage, notebookPage, published, SITE } from "./addresses.mjs";
import { chooseCurrentCopies, labels, leaveNews, takeBack, takeNews } from "./copies.mjs";
import { tellOfFailures } from "./failures.mjs";
import { offerHandIn } from "./hand_in.mjs";
import { offerDeletedCells, offerVersions } from "./history.mjs";
import { followLinks, startJupyter } from "./jupyter.mjs";
import { Python } from "./kernel.mjs";
import { keepReadable, showCell } from "./legibility.mjs";
import { isKept, keepOffline, maySpendData } from "./offline.mjs";
import { ask, built, fill, on, part, say, unsay, wait } from "./page.mjs";
import { stampOf } from "./rules/cells.mjs";
import { corrected, isSetAside } from "./rules/joining.mjs";
import { readyToOpen } from "./rules/older.mjs";
import { Saver } from "./saving.mjs";
import { guardAgainstSlips } from "./slips.mjs";
import { filesOf, isKnown, Who } from "./who.mjs";

/** @type {{language: string, languages: string[], editions: Record<string, string>, python: object, jupyterVersion: string}} */
const site = built("cellsim-site");
const { language } = site;
const path = new URLSearchParams(location.search).get("path") ?? "";
const isPublished = path in site.editions;
const JUPYTER_PATIENCE_MS = 120_000;

/** @param {Saver} saver */
function offerCorrection(saver) {
  if (!site.editions[path] || site.editions[path] === stampOf(saver.notebook()).edition) return;
  say("newer");
  on("take", "click", async () => {
    const lesson = await published(language, path).catch(() => say("no-lesson"));
    if (!lesson) return;
    await saver.replace((present) => {
      const joined = corrected(lesson, present, labels());
      leaveNews(present, joined);
      return joined;
    }).catch(() => say("not-stored"));
  });
}

// The rest of the course is fetched once a lab moves, and not by the whole class at once.
async function fetchTheRest() {
  while (!document.querySelector("canvas[data-frame]")) await wait(1000);
  if (!maySpendData() || (await isKept(language))) return;
  await wait(2000 + 8000 * Math.random());
  await keepOffline(language, (percent) => {
    fill("fetching", { percent });
    say("fetching");
  });
  unsay("fetching");
}

/**
 * The device's copy of the site may be older than the link that was followed.
 * @param {Who} who
 */
async function lookForTheLesson(who) {
  const mayBeNew = sessionStorage.lookedFor !== path && (await isKept(language));
  sessionStorage.lookedFor = mayBeNew ? path : "";
  if (mayBeNew && (await keepOffline(language))) return who.reload();
  const address = frontPage(language, mayBeNew ? "not-kept" : "missing");
  who.vouch(address);
  location.replace(address);
}

/**
 * @param {Who} who
 * @param {Pupil} pupil whose work this page holds
 * @param {Saver} saver
 * @param {any} app
 */
function offerTheBar(who, pupil, saver, app) {
  /** @param {string} address */
  const leaveFor = (address) => saver.save().then(() => who.goTo(address));
  // Someone who finds at Hand in that they have worked under another's name can take the work along.
  async function changePupil() {
    const other = await who.ask();
    if (!other || other.store === pupil.store) return;
    if ((await ask("whose-work", { name: other.name, earlier: pupil.name })) === "mine") {
      const theirs = await takeBack(filesOf(other, language), language, saver.notebook(), path).catch(() => say("not-stored"));
      if (theirs) return leaveFor(notebookPage(language, theirs));
    }
    await saver.save();
    who.reload();
  }
  offerHandIn(saver, pupil.name, {
    runAll: () => app.commands.execute("notebook:run-all-cells"),
    changePupil,
    handedIn: () => say(who.handedIn() ? "who-handed-in" : "handed-in"),
  });
  offerVersions(saver, isPublished ? () => published(language, path) : undefined);
  followLinks(`${SITE}${language}/`, leaveFor);
  part("title").textContent = stampOf(saver.notebook()).title ?? path;
  for (const button of ["hand-in", "versions"]) part(button).removeAttribute("disabled");
}

async function main() {
  const opening = Promise.withResolvers();
  new Python(site.python, language, opening.promise); // It loads while the name is typed.
  part("home").setAttribute("href", frontPage(language));
  const who = new Who(site.languages);
  const pupil = await who.identified();
  /** @type {Saver | undefined} */
  let saver = undefined;
  async function followTheAnswer() {
    if ((await who.identified()).store === pupil.store) return;
    await saver?.save();
    who.reload();
  }
  who.watch(followTheAnswer);
  on("pupil", "click", () => who.ask().then(followTheAnswer));
  on("home", "click", async (event) => {
    event.preventDefault();
    await saver?.save();
    who.goTo(frontPage(language));
  });

  const files = filesOf(pupil, language);
  await chooseCurrentCopies(files, language);
  const stored = await files.get(path);
  if (!stored && !isPublished) return lookForTheLesson(who);
  await files.update(path, (file) => {
    const ready = file && readyToOpen(file.content);
    return JSON.stringify(ready) === JSON.stringify(file?.content) ? undefined : ready;
  });

  const slow = setTimeout(() => say("slow"), JUPYTER_PATIENCE_MS);
  const app = await startJupyter(files, site.jupyterVersion, (other) => notebookPage(language, other));
  clearTimeout(slow);
  const { context, content } = app.shell.currentWidget;
  saver = new Saver(context, files, { replacedAt: stored?.replacedAt, mayStore: () => isKnown(pupil), reload: () => who.reload() });
  opening.resolve(app.shell.currentWidget);

  guardAgainstSlips(content);
  keepReadable(content);
  tellOfFailures(app);
  offerDeletedCells(saver);
  offerCorrection(saver);
  offerTheBar(who, pupil, saver, app);
  for (const message of takeNews()) say(message);
  on("show-aside", "click", () => showCell(content, context.model.toJSON().cells.findIndex(isSetAside)));
  fetchTheRest().catch(console.warn); // The next visit goes on with it.
}

if (!path) {
  location.replace(frontPage(language));
} else if (part("too-old").hidden) {
  main().catch((error) => {
    console.error(error);
    unsay("loading");
    say("failed");
  });
}
