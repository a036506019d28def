// Storing the open notebook within a second of each change, whatever another tab has stored.

/** @import {Cell, Notebook} from "./rules/cells.mjs" */
/** @import {Base} from "./rules/joining.mjs" */
/** @import {Reason} from "./rules/versions.mjs" */
/** @import {Files, Stored} from "./storage.mjs" */
import { labels } from "./copies.mjs";
import { newId, say, unsay } from "./page.mjs";
import { text } from "./rules/cells.mjs";
import { baseOf, handIns, isSetAside, join } from "./rules/joining.mjs";
import { withoutOutputs } from "./rules/verdicts.mjs";
import { Deletions } from "./rules/versions.mjs";
import { askOnceForLastingStorage } from "./storage.mjs";

const EVERY_MS = 700;
// A save that lasts so many ticks is too slow. A page that is busy printing has few ticks, so its
// slowness is not taken for the storage's.
const MOST_TICKS = 8;

/** @param {Notebook} notebook */
function signature(notebook) {
  const cells = notebook.cells.map((cell) => [cell.id, cell.cell_type, text(cell), cell.outputs ?? []]);
  return JSON.stringify([cells, handIns(notebook).length]);
}

/**
 * Change a cell where it stands, so that a caret in it stays there.
 * @param {any} shared Jupyter's model of the cell
 * @param {Cell} wanted
 */
function overwrite(shared, wanted) {
  const [old, source] = [shared.getSource(), text(wanted)];
  let start = 0;
  while (start < old.length && old[start] === source[start]) start++;
  if (old !== source) shared.updateSource(start, old.length, source.slice(start));
  if (wanted.outputs) shared.setOutputs(wanted.outputs);
}

export class Saver {
  #hasNews = false; // whether this tab has changed something that is not stored
  #isReplaced = false;
  #waiting = 0; // saves
  #ticks = 0; // since the present one began
  #queue = Promise.resolve();

  /**
   * @param {any} context Jupyter's, of the open notebook
   * @param {Files} files
   * @param {object} page
   * @param {number | undefined} page.replacedAt that of the stored file when the page opened
   * @param {() => boolean} page.mayStore false once the pupil has erased their work
   * @param {() => void} page.reload
   */
  constructor(context, files, page) {
    this.model = context.model;
    this.path = /** @type {string} */ (context.path);
    this.files = files;
    this.page = page;
    this.agreed = this.notebook(); // what was stored when this tab last looked
    this.deletions = new Deletions(this.agreed);
    this.otherTabs = new BroadcastChannel(files.name);
    this.lastWords = `${files.name}|${this.path}|${newId()}`;

    context.save = () => this.save(); // Jupyter's own would ask about overwriting.
    this.model.contentChanged.connect(() => (this.#hasNews = true));
    setInterval(() => this.#tick(), EVERY_MS);
    this.otherTabs.onmessage = ({ data }) => data === this.path && this.save();
    document.addEventListener("visibilitychange", () => this.save());
    addEventListener("pagehide", () => this.#leaveLastWords());
    // So Jupyter need not ask, in English, whether to leave.
    addEventListener("beforeunload", (event) => event.stopImmediatePropagation(), true);
    this.#takeInLastWords().catch(console.error); // They stay, for the next opening.
  }

  /** @returns {Notebook} */
  notebook() {
    return this.model.toJSON();
  }

  // It never fails: the page says so instead.
  save() {
    this.#waiting++;
    this.#queue = this.#queue.then(async () => {
      this.#ticks = 0;
      try {
        if (!this.#isReplaced && this.page.mayStore()) await this.#store();
        unsay("not-stored");
      } catch (error) {
        console.error(error);
        this.#hasNews = true;
        say("not-stored");
      }
      this.#waiting--;
    });
    return this.#queue;
  }

  /** @param {Reason} reason */
  keepVersion(reason) {
    this.#hasNews = true;
    return this.files.keepVersion(this.path, this.notebook(), reason).catch(() => say("not-stored"));
  }

  /**
   * Put another copy in this one's place, which becomes a version, and open it.
   * @param {(present: Notebook) => Notebook} change
   */
  async replace(change) {
    await this.save();
    await this.files.replace(this.path, change(this.notebook()));
    await this.save();
  }

  #tick() {
    if (this.#waiting && ++this.#ticks > MOST_TICKS) say("not-stored");
    if (this.#hasNews && !this.#waiting) this.save();
  }

  async #store() {
    const beforeDeletion = this.deletions.before(this.notebook());
    if (beforeDeletion) await this.files.keepVersion(this.path, beforeDeletion, "deletion");
    /** @type {Notebook | undefined} */
    let written;
    await this.files.update(this.path, (file) => (written = this.#toWriteOver(file)));
    if (this.#isReplaced) return this.#giveWay();
    if (!this.#hasNews) this.model.dirty = false;
    if (!written) return;
    this.agreed = written;
    localStorage.removeItem(this.lastWords);
    this.otherTabs.postMessage(this.path);
    askOnceForLastingStorage();
    await this.files.keepVersion(this.path, written, "timed");
  }

  /** @param {Stored | undefined} file */
  #toWriteOver(file) {
    this.#isReplaced = file?.replacedAt !== this.page.replacedAt;
    if (this.#isReplaced) return undefined;
    const hadNews = this.#hasNews;
    const stored = file?.content ?? this.agreed;
    if (signature(stored) !== signature(this.agreed)) this.#takeIn(stored, baseOf(this.agreed.cells));
    [this.agreed, this.#hasNews] = [stored, false];
    return hadNews && signature(this.notebook()) !== signature(stored) ? this.notebook() : undefined;
  }

  /**
   * @param {Notebook} theirs
   * @param {Base} base
   */
  #takeIn(theirs, base) {
    const [ours, shared] = [this.notebook(), this.model.sharedModel];
    const wanted = join(ours, theirs, base, labels());
    /** @param {Cell} own */
    const stays = (own) => wanted.cells.some(({ id, cell_type }) => id === own.id && cell_type === own.cell_type);
    for (let at = ours.cells.length - 1; at >= 0; at--) if (!stays(ours.cells[at])) shared.deleteCellRange(at, at + 1);
    wanted.cells.forEach((cell, at) => {
      if (shared.cells[at]?.id !== cell.id) {
        shared.insertCell(at, cell);
        if (isSetAside(cell)) say("both-kept");
      } else if (!ours.cells.includes(cell)) {
        overwrite(shared.cells[at], cell);
      }
    });
    if (handIns(wanted).length) this.model.setMetadata("cellsim_hand_ins", handIns(wanted));
  }

  // Another copy has become the current one. What was not yet stored here becomes a version.
  async #giveWay() {
    if (this.#hasNews) await this.keepVersion("replaced");
    this.page.reload();
  }

  // A page that is closing has no time for the database. It can still write to localStorage.
  #leaveLastWords() {
    if (this.#isReplaced || !this.page.mayStore() || !(this.#hasNews || this.#waiting)) return;
    const [before, after] = [this.agreed, this.notebook()].map((notebook) => withoutOutputs(notebook).cells);
    localStorage.setItem(this.lastWords, JSON.stringify([this.page.replacedAt, before, after, handIns(this.notebook())]));
  }

  async #takeInLastWords() {
    for (const key of Object.keys(localStorage)) {
      if (!`${key}|`.startsWith(`${this.files.name}|${this.path}|`)) continue;
      const [replacedAt, before, cells, cellsim_hand_ins] = JSON.parse(localStorage.getItem(key) ?? "");
      const unsaved = { ...this.notebook(), cells, metadata: { ...this.notebook().metadata, cellsim_hand_ins } };
      if ((replacedAt ?? undefined) === this.page.replacedAt) this.#takeIn(unsaved, baseOf(before));
      else await this.files.keepVersion(this.path, unsaved, "replaced");
      await this.save();
      if (!this.#hasNews) localStorage.removeItem(key);
    }
  }
}
