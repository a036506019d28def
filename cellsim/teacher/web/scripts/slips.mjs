// Keys and taps that go astray: none may harm the lesson, and a sentence must reach its answer box.
// The cells' metadata lock the prose, and Jupyter's settings take its one-letter commands away.

/** @param {any} cell one of Jupyter's widgets */
const isAnswerBox = (cell) => cell?.model.type === "raw" && cell.model.getMetadata("tags")?.includes("answer");

/** @param {KeyboardEvent} event */
function isTyping({ key, ctrlKey, metaKey, altKey }) {
  const isCommand = metaKey || (ctrlKey && !altKey); // Windows reports AltGr as Ctrl and Alt.
  return !isCommand && key !== " " && (key.length === 1 || key === "Dead" || key === "Process");
}

/** @param {any} notebook Jupyter's widget */
export function guardAgainstSlips(notebook) {
  /** @param {number} place */
  function enterBox(place) {
    notebook.activeCellIndex = place;
    notebook.mode = "edit";
    const view = notebook.activeCell.editor.editor;
    view.focus();
    view.dispatch({ selection: { anchor: view.state.doc.length }, scrollIntoView: true });
  }

  addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    const place = notebook.activeCellIndex;
    const isOutsideEditors = target.matches("body, .jp-Cell, .jp-Notebook, .jp-Cell summary, .jp-Cell a, .jp-Toolbar *");
    if (isOutsideEditors && isTyping(event)) {
      event.stopPropagation();
      const isOnProse = notebook.activeCell?.model.type === "markdown";
      const box = isOnProse ? place + 1 : place; // A question's box is just below it.
      if (isAnswerBox(notebook.widgets[box])) enterBox(box); // The letter then lands there.
    } else if (event.key === "Enter" && event.shiftKey && target.matches(".jp-RawCell .cm-content")) {
      event.stopPropagation(); // As in a chat, it starts a new line.
      event.preventDefault();
      const view = notebook.activeCell.editor.editor;
      view.dispatch(view.state.replaceSelection("\n"), { scrollIntoView: true });
    }
  }, true);

  addEventListener("click", ({ target }) => {
    const box = /** @type {Element} */ (target).closest(".jp-RawCell");
    const place = notebook.widgets.findIndex((/** @type {any} */ cell) => cell.node === box);
    if (isAnswerBox(notebook.widgets[place]) && !notebook.widgets[place].editor.hasFocus()) enterBox(place);
  });
}
