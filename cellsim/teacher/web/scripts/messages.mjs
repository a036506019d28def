// The page's messages. Their words are in the HTML, each in an element called cellsim-NAME.

export const part = (name) => document.querySelector(`.cellsim-${name}`);

export function say(name) {
  part(name).hidden = false;
  return part(name);
}

export function unsay(...names) {
  for (const name of names) part(name).hidden = true;
}

for (const button of document.querySelectorAll(".cellsim-dismiss")) {
  button.onclick = () => (button.parentElement.hidden = true);
}
