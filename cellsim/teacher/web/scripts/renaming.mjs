// Renaming, on each of Jupyter's pages. Its own replaces any file of that name without a word.

const { question, taken } = document.getElementById("cellsim-renaming").dataset;

function refuseTakenNames(contents) {
  const rename = contents.rename.bind(contents);
  contents.rename = async (path, wanted) => {
    if (await contents.get(wanted, { content: false }).catch(() => null)) throw new Error(taken);
    return rename(path, wanted);
  };
}

// Jupyter asks in English, and lets a notebook lose its suffix, after which it no longer opens.
async function askForName(context) {
  const old = context.path.split("/").at(-1);
  const suffix = old.match(/\.[^.]*$/)?.[0] ?? "";
  const stem = (name) => (name.endsWith(suffix) ? name.slice(0, name.length - suffix.length) : name);
  const wanted = stem(prompt(question, stem(old))?.trim() ?? "").replace(/[/\\:]/g, "-");
  if (!wanted || wanted === stem(old)) return;
  await context.rename(wanted + suffix);
  document.querySelector("#jp-title h1").textContent = wanted;
}

while (!window.jupyterapp) await new Promise((wake) => setTimeout(wake, 30));
const { commands, serviceManager, shell } = window.jupyterapp;
const execute = commands.execute.bind(commands);
const rename = () => askForName(shell.currentWidget.context).catch((error) => alert(error.message));
commands.execute = (name, ...rest) => (name === "application:rename" ? rename() : execute(name, ...rest));
refuseTakenNames(serviceManager.contents);
