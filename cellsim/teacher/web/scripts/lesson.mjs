// What the course adds to Jupyter's page for one notebook.

import { firstImports, Python } from "./kernel.mjs";
import { part, say, unsay } from "./messages.mjs";
import { keepStored } from "./saving.mjs";
import { Files } from "./storage.mjs";

const site = JSON.parse(document.getElementById("cellsim-site").textContent);
const root = new URL("..", location.href); // of this language
const files = new Files(root);
const address = (path) => `${root}notebooks/index.html?path=${encodeURIComponent(path)}`;
const published = (path) => `${root}files/${path.split("/").map(encodeURIComponent).join("/")}`;
const frontPage = `${new URL("..", root)}#${site.language}`;
const wanted = new URLSearchParams(location.search).get("path");

async function opened() {
  const panel = () => window.jupyterapp?.shell.currentWidget;
  while (!panel()?.context?.isReady) await new Promise((wake) => setTimeout(wake, 30));
  return panel();
}

async function exists(path) {
  const stored = await files.notebooks().catch(() => []);
  return path in site.editions || stored.some((file) => file.path === path);
}

function download(context, pupil) {
  const notebook = structuredClone(context.model.toJSON());
  if (pupil) notebook.metadata.cellsim = { ...notebook.metadata.cellsim, pupil };
  const href = URL.createObjectURL(new Blob([JSON.stringify(notebook, null, 1)]));
  const name = [pupil, context.path.split("/").at(-1)].filter(Boolean).join(" - ");
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

function addTheBar(context, leaveFor) {
  document.getElementById("top-panel").append(say("bar"));
  part("home").href = frontPage;
  part("home").onclick = (event) => (event.preventDefault(), leaveFor(frontPage));
  part("hand-in").onclick = () => part("name").showModal();
  part("cancel").onclick = () => part("name").close();
  part("name").querySelector("form").onsubmit = ({ target }) => {
    download(context, target.pupil.value.trim());
    target.reset(); // The next pupil at this computer has another name.
    say("handed-in");
  };
  part("rescue").onclick = () => download(context);
}

// Jupyter would open each in a new tab, by way of its list of files.
function followLinks(leaveFor) {
  addEventListener("click", (event) => {
    const link = event.target.closest(".jp-RenderedMarkdown a[data-commandlinker-args]");
    const path = link && JSON.parse(link.dataset.commandlinkerArgs).path;
    if (!path) return;
    event.preventDefault();
    event.stopPropagation();
    if (path.endsWith(".ipynb")) event.ctrlKey || event.metaKey ? open(address(path)) : leaveFor(address(path));
    else open(path.endsWith(".md") ? `${published(path)}.html` : published(path));
  }, true);
}

async function offerNewerVersion({ path, model }) {
  const edition = site.editions[path];
  if (!edition || edition === model.getMetadata("cellsim")?.edition) return;
  const beside = (number) => path.replace(/\.ipynb$/, `.${site.newer}${number > 1 ? number : ""}.ipynb`);
  say("newer").querySelector(".cellsim-open").onclick = async () => {
    const tab = open(); // now, while the click still allows it
    const earlier = (await files.notebooks()).find((file) => file.content.metadata.cellsim?.edition === edition);
    const notebook = async () => (await fetch(published(path), { cache: "no-cache" })).json();
    tab.location = address(earlier?.path ?? (await files.add(await notebook(), beside)));
    unsay("newer");
  };
}

function makeStopWork(python, { sessionContext }) {
  const kernel = () => sessionContext.session?.kernel;
  let running = 0;
  // JupyterLite's own interrupt reports the cell as ended, and leaves Python running it.
  function adopt() {
    if (!kernel()) return;
    kernel().interrupt = () => python.interrupt(sessionContext, () => running > 0);
  }
  sessionContext.iopubMessage.connect((_sender, { header, parent_header, content }) => {
    if (header.msg_type !== "status" || parent_header.msg_type !== "execute_request") return;
    running = content.execution_state === "busy" ? 1 : 0;
  });
  sessionContext.statusChanged.connect((_sender, status) => status.includes("starting") && (running = 0));
  sessionContext.kernelChanged.connect(adopt);
  adopt();
}

async function main() {
  const python = new Python(site.python, async () => firstImports((await opened()).model.toJSON().cells));
  if (!(await exists(wanted))) return location.replace(`${new URL("..", root)}?missing#${site.language}`);
  const panel = await opened();
  const save = keepStored(panel.context, files);
  const leaveFor = (place) => save().then(() => (location.href = place));
  panel.context.pathChanged.connect(({ path }) => history.replaceState({}, "", address(path)));
  addTheBar(panel.context, leaveFor);
  followLinks(leaveFor);
  makeStopWork(python, panel);
  offerNewerVersion(panel.context);
  python.fetchTheRest();
}

wanted ? main() : location.replace(frontPage);
