// What a style sheet cannot know, noted on the page's elements for lesson.css to use.

const LEAST_SCALE = 0.7; // of a figure: its labels are then ten pixels high

/**
 * The rest of a wrapped line must start where the line does. CodeMirror allows no change to its
 * own elements, so each line's indentation is noted on the editor.
 * @param {HTMLElement} editor
 */
function noteIndentation(editor) {
  [...(editor.querySelector(".cm-content")?.children ?? [])].forEach((line, place) => {
    editor.style.setProperty(`--indent-${place + 1}`, String(line.textContent?.search(/[^ ]|$/)));
  });
}

/**
 * A figure scrolls sideways before it becomes too small to read.
 * @param {HTMLImageElement} figure
 */
function keepLegible(figure) {
  figure.style.minWidth = `${LEAST_SCALE * figure.naturalWidth}px`;
  const frame = /** @type {HTMLElement} */ (figure.closest(".jp-OutputArea-output"));
  new ResizeObserver(() => frame.classList.toggle("cellsim-wide", figure.offsetWidth > frame.clientWidth + 1)).observe(frame);
}

/**
 * The same as the style that comes with a lab's stand-in, for browsers that lack :has().
 * @param {Element} output
 */
function noteStandIn(output) {
  const isUnderStandIn = output.previousElementSibling?.querySelector(".cellsim-asleep");
  output.classList.toggle("cellsim-no-lab", Boolean(isUnderStandIn && !output.querySelector(".cellsim-player, img")));
}

/**
 * Cells above it may still be growing, just after a lesson has opened. So it is followed until the next touch.
 * @param {any} notebook Jupyter's widget
 * @param {number} place
 */
export async function showCell(notebook, place) {
  await notebook.scrollToItem(place, "center");
  const growth = new ResizeObserver(() => notebook.widgets[place].node.scrollIntoView({ block: "center" }));
  for (const cell of notebook.widgets.slice(0, place)) growth.observe(cell.node);
  for (const touch of ["wheel", "pointerdown", "keydown"]) addEventListener(touch, () => growth.disconnect(), { once: true, capture: true });
}

/** @param {any} notebook Jupyter's widget */
export function keepReadable(notebook) {
  /** @param {Element} element */
  function look(element) {
    const editors = [element.closest(".jp-CodeMirrorEditor"), ...element.querySelectorAll(".jp-CodeMirrorEditor")];
    for (const editor of editors) if (editor instanceof HTMLElement) noteIndentation(editor);
    const outputs = [element.closest(".jp-OutputArea-child"), ...element.querySelectorAll(".jp-OutputArea-child")];
    for (const output of outputs) if (output && !CSS.supports("selector(:has(a))")) noteStandIn(output);
  }
  new MutationObserver((changes) => {
    const changed = changes.map(({ target }) => (target instanceof Element ? target : target.parentElement));
    for (const element of new Set(changed)) if (element) look(element);
    for (const cell of notebook.widgets) cell.toggleClass("cellsim-aside", Boolean(cell.model.getMetadata("cellsim_aside")));
    for (const figure of notebook.node.querySelectorAll(".jp-OutputArea-output img:not([style], .animation *)")) {
      figure.style.minWidth = "0";
      figure.decode().then(() => keepLegible(figure), console.warn);
    }
  }).observe(notebook.node, { subtree: true, childList: true, characterData: true });
  look(notebook.node);
}
