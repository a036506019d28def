// Jupyter goes on in silence without a part that has failed to load. The page says so.

import { part, say } from "./page.mjs";

const KERNEL = "@jupyterlite/pyodide-kernel-extension:kernel";
const WIDGETS = ["@jupyter-widgets/jupyterlab-manager:plugin", "anywidget:plugin"];
const LAB_PATIENCE_S = 15; // with Python idle

/**
 * Whether the cell has run since the page opened, and has given a lab that does not show.
 * @param {any} cell one of Jupyter's widgets
 */
function lacksItsLab({ node, outputArea }) {
  const isBlank = node.querySelector(".cellsim-asleep") && !node.querySelector(".cellsim-view");
  return outputArea?.future && node.offsetParent && isBlank;
}

/** @param {any} app */
export function tellOfFailures(app) {
  if (!app.hasPlugin(KERNEL)) say("failed");
  if (!WIDGETS.every((plugin) => app.hasPlugin(plugin))) return say("no-labs");
  const { content, sessionContext } = app.shell.currentWidget;
  let seconds = 0;
  setInterval(() => {
    if (!content.widgets.some(lacksItsLab)) seconds = 0;
    else if (sessionContext.kernelDisplayStatus === "idle") seconds++;
    part("no-labs").hidden = seconds < LAB_PATIENCE_S;
  }, 1000);
}
