// Who is working. A pupil is a name, and a store of files that no other name opens.

import { Files } from "./storage.mjs";

const SITE = new URL("../..", import.meta.url);
const KEY = `cellsim pupils ${SITE.pathname}`;
const AWAY_MS = 20 * 60_000; // After so long without a touch, someone else may have sat down.
const UNNAMED = ""; // the store of the work that was done before the site asked for names

const roll = () => JSON.parse(localStorage.getItem(KEY)) ?? { pupils: [], current: null };
const remember = (changes) => localStorage.setItem(KEY, JSON.stringify({ ...roll(), ...changes }));
const plain = (name) => name.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export const currentPupil = () => roll().pupils.find(({ name }) => name === roll().current);
export const isKnown = (pupil) => roll().pupils.some(({ store }) => store === pupil.store);
export const isSamePerson = (one, other) => plain(one) === plain(other);
export const filesOf = (pupil, language) => new Files(new URL(`${language}/`, SITE), pupil.store);

// Whether this tab knows who is at the keyboard: they have said so, and have not been away since.
function isPresent() {
  const { name, time } = JSON.parse(sessionStorage.getItem(KEY)) ?? {};
  return name === roll().current && Date.now() - time < AWAY_MS;
}

function markPresent() {
  sessionStorage.setItem(KEY, JSON.stringify({ name: roll().current, time: Date.now() }));
}

async function hasUnclaimedWork(languages) {
  if (isKnown({ store: UNNAMED })) return false;
  const stores = await Promise.all(languages.map((language) => filesOf({ store: UNNAMED }, language).all()));
  return stores.flat().length > 0;
}

function enrol(typed, claimsUnnamedWork) {
  const name = typed.trim().replace(/\s+/g, " ");
  const known = roll().pupils.find((pupil) => isSamePerson(pupil.name, name));
  if (known) return known.name;
  const store = claimsUnnamedWork ? UNNAMED : ` ${Date.now().toString(36)}${Math.random().toString(36).slice(2, 6)}`;
  remember({ pupils: [...roll().pupils, { name, store }] });
  return name;
}

export async function erase(pupil, languages) {
  remember({ pupils: roll().pupils.filter(({ store }) => store !== pupil.store), current: null });
  await Promise.all(languages.map((language) => filesOf(pupil, language).erase()));
}

// The name on a page, and the dialog that changes it. `scope` holds the markup of who.html.
export class Who {
  constructor(scope, languages) {
    this.part = (name) => scope.querySelector(`.cellsim-${name}`);
    this.languages = languages;
    this.part("pupil").onclick = this.part("not-me").onclick = () => this.ask({ mayCancel: true });
    this.part("it-is-me").onclick = () => (this.part("greeting").hidden = true);
    this.show();
  }

  show() {
    const name = currentPupil()?.name;
    this.part("pupil").lastElementChild.textContent = name ?? this.part("pupil").dataset.nobody;
    this.part("greeting").querySelector("b").textContent = name ?? "";
  }

  // The pupil at the keyboard. With a single name on this device, it is shown and not asked for.
  async greet() {
    if (!currentPupil() || (!isPresent() && roll().pupils.length > 1)) return this.ask({ mayCancel: false });
    if (!isPresent()) this.part("greeting").hidden = false;
    markPresent();
    return currentPupil();
  }

  // `changed()` is called when the name changes, here or in another tab.
  watch(changed) {
    let shown = currentPupil()?.store;
    this.compare = () => shown === currentPupil()?.store || ((shown = currentPupil()?.store), this.show(), changed());
    for (const type of ["storage", "pageshow"]) addEventListener(type, this.compare);
    const touched = () => {
      const isShown = this.part("pupil").offsetParent !== null;
      if (currentPupil() && isShown && !this.part("who").open) this.greet();
    };
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, touched, true);
  }

  async ask({ mayCancel }) {
    const dialog = this.part("who");
    const form = dialog.querySelector("form");
    const buttons = roll().pupils.map(({ name }) => Object.assign(document.createElement("button"), { textContent: name }));
    this.part("names").replaceChildren(...buttons);
    this.part("unnamed").hidden = !(await hasUnclaimedWork(this.languages));
    this.part("who-cancel").hidden = !mayCancel;
    form.reset();
    dialog.showModal();
    const name = await new Promise((chosen) => {
      for (const button of buttons) button.onclick = () => chosen(button.textContent);
      form.onsubmit = () => chosen(enrol(form.pupil.value, !this.part("unnamed").hidden && form.mine.checked));
      this.part("who-cancel").onclick = () => dialog.close();
      dialog.onclose = () => (mayCancel ? chosen(roll().current) : dialog.showModal());
    });
    dialog.onclose = null;
    dialog.close();
    remember({ current: name });
    markPresent();
    this.part("greeting").hidden = true;
    this.show();
    this.compare?.();
    return currentPupil();
  }
}
