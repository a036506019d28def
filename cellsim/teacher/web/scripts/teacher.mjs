// The teacher's page. It passes each of the teacher's actions to Python, and shows what comes back.

/** @import {Chosen, Request} from "./marker.mjs" */
import { chosenIn, droppedIn } from "./chosen.mjs";
import { isKept, keepOffline, maySpendData } from "./offline.mjs";
import { built, bytesOf, dialog, download, element, fill, on, part, say, unsay, wordsOf } from "./page.mjs";
import { goToUnread, watchAnswers } from "./reading.mjs";
import { showPages } from "./viewer.mjs";

const language = document.documentElement.lang;
const marker = new Worker(new URL("marker.mjs", import.meta.url), { type: "module" });
const settings = { ...built("cellsim-python"), language };
const ticks = [...part("lessons").querySelectorAll("input")];
/** @type {Map<string, string>} each part's HTML, as it was last put in */
const drawn = new Map();
/** @type {Request[]} those that came while Python was busy */
let waiting = [];
/** @type {Set<Element | null | undefined>} the parts in which the teacher has acted, since the last drawing */
const origins = new Set();
/** @type {(() => void) | undefined} */
let afterDrawing;
let isBusy = false;
let isSaved = true;

/**
 * @param {Request} request
 * @param {Element} [origin]
 */
function send(request, origin) {
  waiting.push(request);
  origins.add(origin?.closest("[data-keeps]"));
  if (request.action[0] !== "look") unsay("refusal");
  if (!isBusy) flush();
}

function flush() {
  marker.postMessage({ settings, requests: waiting });
  waiting = [];
  setBusy(true);
}

/** @param {boolean} is */
function setBusy(is) {
  isBusy = is;
  part("desk").setAttribute("aria-busy", String(is));
}

/**
 * @param {string} name
 * @param {string} html
 */
function redraw(name, html) {
  const focused = part(name).contains(document.activeElement) && document.activeElement?.id;
  const unfolded = [...part(name).querySelectorAll("details[open]")].map(({ id }) => id);
  part(name).innerHTML = html; // Python has escaped every text in it.
  drawn.set(name, html);
  for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
  const again = focused ? document.getElementById(focused) : null;
  again?.focus({ preventScroll: true });
  if (again instanceof HTMLInputElement && again.type === "text") again.selectionStart = again.value.length;
}

/** @param {{parts: Record<string, string>, isSaved: boolean, shared: string[]}} view */
function draw(view) {
  for (const [name, html] of Object.entries(view.parts)) {
    // A part already shows what was typed in it, and drawing it again would break the typing.
    const isTypedIn = origins.size === 1 && origins.has(part(name));
    if (isTypedIn) drawn.delete(name);
    else if (drawn.get(name) !== html) redraw(name, html);
  }
  origins.clear();
  for (const tick of ticks) tick.checked = view.shared.includes(tick.value);
  isSaved = view.isSaved;
  unsay("starting", "reading", "saved", "unsaved");
  say(isSaved ? "saved" : "unsaved");
  afterDrawing?.();
  afterDrawing = undefined;
}

/** @param {{refusal?: string, name?: string, base64?: string, pages?: Record<string, string>, which?: string}} outcome */
function deliver({ refusal, name, base64, pages, which }) {
  if (refusal) {
    fill("refusal", { words: refusal });
    say("refusal");
  }
  if (name && base64) download(name, bytesOf(base64));
  if (pages) showPages(pages, which === "slips");
}

function fail() {
  unsay("starting", "reading");
  say("failed");
}

marker.onerror = fail;
marker.onmessage = (/** @type {MessageEvent} */ { data }) => {
  if (data.hasFailed) return fail();
  if (data.read) {
    unsay("starting", "saved", "unsaved");
    fill("reading", { n: data.read });
    return say("reading");
  }
  for (const outcome of data.outcomes) deliver(outcome ?? {});
  if (data.isStored !== undefined) part("not-stored").hidden = data.isStored;
  if (data.isRestored) origins.add(null);
  if (waiting.length) return flush();
  draw(data.view);
  setBusy(false);
};

// Before Python has first answered, it is not known whether the class is saved.
const mayLeaveTheClass = () => (isSaved && !isBusy) || confirm(wordsOf("begin-anew").confirm);

/**
 * @param {string} action
 * @param {Chosen[]} files
 */
function sendFiles(action, files) {
  if (!files.length || (action === "open" && !mayLeaveTheClass())) return;
  if (action === "add") afterDrawing = () => part("returns").previousElementSibling?.scrollIntoView();
  send({ action: [action], files });
}

/** @param {HTMLElement} button */
function press(button) {
  if (button.dataset.confirm && !confirm(button.dataset.confirm)) return;
  const action = JSON.parse(button.dataset.do ?? "");
  if (action[0] === "question") afterDrawing = goToUnread;
  if (action[0] === "ask_again") afterDrawing = () => part("returns").scrollIntoView();
  send({ action });
}

/** @param {HTMLElement} button */
function copyLink(button) {
  getSelection()?.selectAllChildren(/** @type {Node} */ (part("link").querySelector("a")));
  // navigator.clipboard does not exist on a school's plain HTTP.
  if (document.execCommand("copy")) button.textContent = button.dataset.copied ?? "";
}

function showOnTheBoard() {
  const { src } = /** @type {HTMLImageElement} */ (part("link").querySelector("img"));
  const address = part("link").querySelector("a")?.textContent ?? "";
  part("board").querySelector("figure")?.replaceChildren(element("img", { src, alt: "" }), address);
  dialog("board").showModal();
}

async function keepOnTheDevice() {
  if ((await isKept(language)) || (maySpendData() && (await keepOffline(language)))) say("kept");
}

addEventListener("click", ({ target, detail }) => {
  const button = /** @type {Element} */ (target).closest("button");
  // The second half of a double click would land on whatever has taken the first button's place.
  if (button?.dataset.do && detail < 2) press(button);
  if (button?.id === "copy") copyLink(button);
  if (button?.id === "board") showOnTheBoard();
});

addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || !target.dataset.do || !target.checkValidity()) return;
  /** @type {Record<string, unknown[]>} */
  const values = { checkbox: [target.checked], radio: [], number: [target.valueAsNumber], text: [target.value] };
  send({ action: [...JSON.parse(target.dataset.do), ...values[target.type]] }, target);
});

addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  target.reportValidity();
  if (!target.dataset.files) return;
  sendFiles(target.dataset.files, chosenIn(target));
  target.value = "";
});

// Files may be dropped anywhere: a browser would otherwise leave the page to show them.
addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("is-dragging");
});
addEventListener("dragleave", () => document.body.classList.remove("is-dragging"));
addEventListener("drop", async (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.remove("is-dragging");
  sendFiles("add", await droppedIn(event.dataTransfer));
});

on("lessons", "input", () => send({ action: ["share", ticks.filter((tick) => tick.checked).map((tick) => tick.value)] }));
on("use-list", "click", () => {
  const list = part("pupils").querySelector("textarea");
  if (list) send({ action: ["list", list.value] });
});
on("begin-anew", "click", () => {
  if (!mayLeaveTheClass()) return;
  drawn.clear();
  send({ action: ["begin_anew"] });
});
watchAnswers((values, answer) => send({ action: ["read", ...values] }, answer));
addEventListener("beforeunload", (event) => {
  const isAtWork = isBusy && drawn.size && part("failed").hidden;
  if (isAtWork || (!isSaved && !part("not-stored").hidden)) event.preventDefault();
});
document.addEventListener("visibilitychange", () => document.hidden || send({ action: ["look"] }));

part("only-here").hidden = !["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
marker.addEventListener("message", keepOnTheDevice, { once: true }); // once Python has what it needs
send({ action: ["look"] });
