// When the site may take it that it knows who is at the keyboard. At any other time, it asks.

/**
 * @typedef {{name: string, store: string}} Pupil
 * @typedef {object} Roll the pupils of this device
 * @property {Pupil[]} pupils
 * @property {string | null} current the name last given, until that pupil hands in
 * @property {string | null} [owner] the name of one who has said that the device is theirs alone
 * @typedef {{name: string, to: string, time: number}} Pass left by a page for the one that it opens
 */

export const ABSENCE_MS = 10 * 60_000;

/** @param {string} typed */
export const tidied = (typed) => typed.normalize("NFC").trim().replace(/\s+/g, " ");

/** @param {string} name */
const plain = (name) => tidied(name).normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/**
 * @param {string} one
 * @param {string} other
 */
export const isSameName = (one, other) => plain(one) === plain(other);

/**
 * An address, less what a host may redirect away.
 * @param {string} address
 */
const page = (address) => address.replace(/#.*/, "").replace("index.html", "");

/**
 * The pupil who has arrived at this address, unless that must be asked.
 * @param {Roll} roll
 * @param {Pass | null} pass
 * @param {string} address
 * @param {number} now
 */
export function arrival(roll, pass, address, now) {
  const isByOwnLink = pass && page(pass.to) === page(address) && isStillThere(roll, pass.name, now - pass.time);
  const name = isByOwnLink ? pass.name : roll.owner;
  return roll.pupils.find((pupil) => pupil.name === name);
}

/**
 * Whether a page may go on under this name, so long after its last touch.
 * @param {Roll} roll
 * @param {string} name
 * @param {number} idleMs
 */
export const isStillThere = (roll, name, idleMs) => roll.owner === name || (roll.current === name && idleMs < ABSENCE_MS);

/**
 * @param {Roll} roll
 * @param {Pupil} pupil who has said that they are working
 * @param {boolean} isAlone whether they have said that the device is theirs alone
 * @returns {Roll}
 */
export function afterAnswer(roll, pupil, isAlone) {
  const isNew = !roll.pupils.some(({ store }) => store === pupil.store);
  return { pupils: isNew ? [...roll.pupils, pupil] : roll.pupils, current: pupil.name, owner: isAlone ? pupil.name : null };
}

/**
 * @param {Roll} roll
 * @returns {Roll}
 */
export const afterHandIn = (roll) => ({ ...roll, current: null });

/**
 * @param {Roll} roll
 * @param {Pupil} pupil
 * @returns {Roll}
 */
export const afterErasing = (roll, pupil) => ({ pupils: roll.pupils.filter(({ store }) => store !== pupil.store), current: null });
