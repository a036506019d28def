// The course's own parts of a page. Their words are in the HTML, each in an element called cellsim-NAME.

/**
 * The front page has each part once to a language, and shows one language.
 * @param {string} name
 */
export function part(name) {
  const scope = document.querySelector(".cellsim-course:not([hidden])") ?? document;
  return /** @type {HTMLElement} */ (scope.querySelector(`.cellsim-${name}`));
}

/** @param {string} name */
export const dialog = (name) => /** @type {HTMLDialogElement} */ (part(name));

/** @param {string} name */
export const input = (name) => /** @type {HTMLInputElement} */ (part(name));

/**
 * The words that a part holds for scripts, as data-KEY.
 * @param {string} name
 */
export const wordsOf = (name) => /** @type {Record<string, string>} */ ({ ...part(name).dataset });

/**
 * What the build has put in the page, as JSON.
 * @param {string} id
 */
export const built = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "");

/**
 * @param {string} name
 * @param {string} type
 * @param {(event: Event) => unknown} listener
 */
export function on(name, type, listener) {
  for (const each of document.querySelectorAll(`.cellsim-${name}`)) each.addEventListener(type, listener);
}

/**
 * Write out each data-words within a part, with these values in its {fields}. They stay text.
 * @param {string} name
 * @param {Record<string, string | number>} values
 */
export function fill(name, values) {
  for (const each of part(name).querySelectorAll("[data-words]")) {
    each.textContent = (each.getAttribute("data-words") ?? "").replace(/{(\w+)}/g, (_field, key) => String(values[key]));
  }
}

/** @param {string} name */
export function say(name) {
  part(name).hidden = false;
}

/** @param {string[]} names */
export function unsay(...names) {
  for (const name of names) part(name).hidden = true;
}

/**
 * Put a question, and wait for the value of the button that is pressed: "" if none is.
 * @param {string} name
 * @param {Record<string, string>} values
 * @returns {Promise<string>}
 */
export function ask(name, values) {
  const box = dialog(name);
  fill(name, values);
  box.returnValue = "";
  box.showModal();
  return new Promise((answered) => box.addEventListener("close", () => answered(box.returnValue), { once: true }));
}

/**
 * A new element. Text among its children stays text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const file = new Blob([content], { type: "application/octet-stream" }); // With no type, a phone adds ".txt".
  const link = element("a", { href: URL.createObjectURL(file), download: name });
  document.body.append(link);
  link.click();
  link.remove();
}

/** @param {string} base64 */
export const bytesOf = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

/** @param {number} ms */
export const wait = (ms) => new Promise((wake) => setTimeout(wake, ms));

export const newId = () => `${Date.now().toString(36)}${Math.random().toString(36).slice(2, 6)}`;

on("dismiss", "click", ({ target }) => {
  const button = /** @type {HTMLElement} */ (target);
  const box = button.closest("dialog");
  if (box) box.close();
  else button.parentElement?.toggleAttribute("hidden", true);
});
