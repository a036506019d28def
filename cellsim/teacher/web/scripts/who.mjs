// Who is working. A pupil is a name, and a store of files that no other name opens.

/** @import {Pupil, Roll} from "./rules/presence.mjs" */
import { SITE } from "./addresses.mjs";
import { ask, dialog, element, fill, input, newId, part, say, unsay } from "./page.mjs";
import { afterAnswer, afterErasing, afterHandIn, arrival, isSameName, isStillThere, tidied } from "./rules/presence.mjs";
import { Files } from "./storage.mjs";

const KEY = `cellsim pupils ${SITE.pathname}`; // of the roll in localStorage, and of a pass in sessionStorage
const UNNAMED = ""; // the store of the work that was done before the site asked for names

/** @returns {Roll} */
const roll = () => JSON.parse(localStorage.getItem(KEY) ?? "null") ?? { pupils: [], current: null };

/** @param {Roll} changed */
const remember = (changed) => localStorage.setItem(KEY, JSON.stringify(changed));

/** @param {string} name */
const known = (name) => roll().pupils.find((pupil) => isSameName(pupil.name, name));

/** @param {Pupil} pupil */
export const isKnown = (pupil) => roll().pupils.some(({ store }) => store === pupil.store);

export const isAnyoneKnown = () => roll().pupils.length > 0;

/**
 * @param {Pupil} pupil
 * @param {string} language
 */
export const filesOf = (pupil, language) => new Files(new URL(`${language}/`, SITE), pupil.store);

export class Who {
  /** @type {Pupil | undefined} the one who has said that they are at this page */
  pupil;
  #touchedAt = Date.now();
  #isAboutToAsk = false;
  /** @type {Promise<Pupil | undefined> | undefined} */
  #answer;

  /** @param {string[]} languages */
  constructor(languages) {
    this.languages = languages;
    this.pupil = arrival(roll(), JSON.parse(sessionStorage.getItem(KEY) ?? "null"), location.href, Date.now());
    sessionStorage.removeItem(KEY);
    this.show();
  }

  show() {
    const label = /** @type {Element} */ (part("pupil").lastElementChild);
    label.textContent = this.pupil?.name ?? part("pupil").dataset.nobody ?? "";
  }

  /**
   * `doubt()` is called when the page no longer knows who is there: after Hand in, a long absence,
   * another name in another tab, or a return by the browser's Back.
   * @param {() => unknown} doubt
   */
  watch(doubt) {
    /** @param {Event} [touch] */
    const look = (touch, idleMs = Date.now() - this.#touchedAt) => {
      if (this.pupil && !isStillThere(roll(), this.pupil.name, idleMs)) {
        this.pupil = undefined;
        this.show();
        doubt();
      }
      if (!touch) return;
      this.#touchedAt = Date.now();
      if (!this.#isAboutToAsk) return;
      touch.preventDefault(); // It must not reach the work of someone else.
      touch.stopImmediatePropagation();
    };
    setInterval(() => look(), 1000);
    addEventListener("storage", () => look());
    addEventListener("pageshow", ({ persisted }) => persisted && look(undefined, Infinity));
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, look, true);
  }

  /**
   * The page at this address need not ask again.
   * @param {string} address
   */
  vouch(address) {
    if (this.pupil) sessionStorage.setItem(KEY, JSON.stringify({ name: this.pupil.name, to: address, time: Date.now() }));
  }

  /** @param {string} address */
  goTo(address) {
    this.vouch(address);
    location.href = address;
  }

  reload() {
    this.vouch(location.href);
    location.reload();
  }

  // Returns whether the next person may be someone else.
  handedIn() {
    remember(afterHandIn(roll()));
    setTimeout(() => dispatchEvent(new Event("storage"))); // The browser tells only the other tabs.
    return roll().owner !== this.pupil?.name;
  }

  /** @param {Pupil} pupil */
  async erase(pupil) {
    remember(afterErasing(roll(), pupil));
    await Promise.all(this.languages.map((language) => filesOf(pupil, language).erase()));
  }

  /**
   * Go on as the pupil of this name, who may be new here.
   * @param {string} name
   */
  become(name, isAlone = false, store = ` ${newId()}`) {
    const pupil = known(name) ?? { name: tidied(name), store };
    remember(afterAnswer(roll(), pupil, isAlone));
    [this.pupil, this.#touchedAt] = [pupil, Date.now()];
    this.show();
    return pupil;
  }

  // The pupil at the keyboard. If that is not known, it waits until someone has said.
  async identified() {
    while (!this.pupil) await this.ask({ mayCancel: false });
    return this.pupil;
  }

  // Put the question, unless it is already open. Promises nothing if it is left unanswered.
  ask({ mayCancel = true } = {}) {
    this.#answer ??= this.#answerTo(mayCancel).finally(() => (this.#answer = undefined));
    return this.#answer;
  }

  /** @param {boolean} mayCancel */
  async #answerTo(mayCancel) {
    this.#isAboutToAsk = true;
    const isWorkUnclaimed = await this.#isWorkUnclaimed().finally(() => (this.#isAboutToAsk = false));
    const names = roll().pupils.map(({ name }) => name).sort((one, other) => one.localeCompare(other));
    part("names").replaceChildren(...names.map((name) => element("button", { value: name }, name)));
    part("unnamed").hidden = !isWorkUnclaimed;
    part("who-cancel").hidden = !mayCancel;
    [input("name").value, input("alone").checked] = ["", false];
    unsay("name-taken");
    const name = await this.#nameGiven();
    unsay("who-handed-in");
    if (!name) return undefined;
    return this.become(name, input("alone").checked, isWorkUnclaimed && input("mine").checked ? UNNAMED : undefined);
  }

  /** @returns {Promise<string>} a name that was tapped or typed, or "" */
  async #nameGiven() {
    const form = /** @type {HTMLFormElement} */ (input("name").form);
    form.onsubmit = async (event) => {
      event.preventDefault();
      const { value } = input("name");
      const namesake = known(value);
      const answer = namesake ? await ask("known-name", { name: namesake.name }) : "same";
      if (answer === "same") return dialog("who").close(value);
      if (answer !== "other") return;
      fill("name-taken", { name: value });
      say("name-taken");
      input("name").blur(); // The closed dialog has given it back the focus, but no caret.
      input("name").focus();
      input("name").setSelectionRange(value.length, value.length);
    };
    return ask("who", {});
  }

  async #isWorkUnclaimed() {
    const nobody = { name: "", store: UNNAMED };
    if (isKnown(nobody)) return false;
    const stores = await Promise.all(this.languages.map((language) => filesOf(nobody, language).all()));
    return stores.flat().length > 0;
  }
}
