// Marking the written answers on the teacher's page, by one tap or one key for each.

import { on, part } from "./page.mjs";

/** @typedef {(values: unknown[], answer: HTMLElement) => void} Keep is given the work, the box, the points and the comment */

const answers = () => /** @type {HTMLElement[]} */ ([...part("answers").querySelectorAll(".answer:not(.blank)")]);

/** @param {Event} event */
const answerOf = ({ target }) => /** @type {HTMLElement | null} */ (/** @type {Element} */ (target).closest(".answer"));

/** @param {HTMLElement} answer */
const commentOn = (answer) => /** @type {HTMLInputElement} */ (answer.querySelector("input"));

/** @param {HTMLElement} answer */
function pointsOf(answer) {
  const pressed = answer.querySelector("[aria-pressed=true]");
  return pressed && Number(pressed.getAttribute("value"));
}

/** @param {HTMLElement | null | undefined} place */
function goTo(place) {
  place?.focus({ preventScroll: true });
  place?.scrollIntoView({ block: "nearest" });
}

/** @param {HTMLElement} answer */
const after = (answer) => answers()[answers().indexOf(answer) + 1] ?? document.getElementById("following");

export function goToUnread() {
  part("answers").scrollIntoView();
  goTo(answers().find((answer) => pointsOf(answer) === null) ?? answers()[0]);
}

/** @param {Keep} keep */
export function watchAnswers(keep) {
  /** @param {HTMLElement} answer */
  const tell = (answer) => keep([answer.dataset.work, answer.dataset.box, pointsOf(answer), commentOn(answer).value], answer);

  /**
   * @param {HTMLElement} answer
   * @param {Element} button
   */
  function mark(answer, button) {
    for (const each of answer.querySelectorAll("button")) each.setAttribute("aria-pressed", String(each === button));
    tell(answer);
  }

  on("answers", "click", (event) => {
    const [answer, button] = [answerOf(event), /** @type {Element} */ (event.target).closest("button")];
    if (!answer || !button) return;
    mark(answer, button);
    after(answer)?.focus({ preventScroll: true }); // as after a key, so that the two can be mixed
  });

  on("answers", "input", (event) => {
    const answer = answerOf(event);
    if (answer) tell(answer);
  });

  on("answers", "keydown", (event) => {
    const { key, code, repeat, ctrlKey, metaKey, altKey, isComposing } = /** @type {KeyboardEvent} */ (event);
    if (ctrlKey || metaKey || altKey || isComposing) return;
    const answer = answerOf(event);
    if (answer?.matches(".blank")) return; // It takes only a comment.
    // On a French keyboard, the keys of the digits type & and é unless Shift is held.
    const digit = /^\d$/.test(key) ? key : code.match(/^Digit(\d)$/)?.[1];
    const button = answer?.querySelector(`button[value="${digit}"]`);
    if (key === "ArrowUp") goTo(answers().at(answer ? Math.max(answers().indexOf(answer) - 1, 0) : -1));
    else if (!answer) return;
    else if (key === "ArrowDown") goTo(after(answer));
    else if (key === "Enter" && event.target !== commentOn(answer)) commentOn(answer).focus();
    else if (key === "Enter") goTo(pointsOf(answer) === null ? answer : after(answer));
    else if (button && !repeat && event.target !== commentOn(answer)) {
      mark(answer, button);
      goTo(after(answer));
    } else return;
    event.preventDefault();
  });
}
