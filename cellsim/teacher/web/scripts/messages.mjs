// The page's messages. Their words are in the HTML, each in an element called cellsim-NAME.

export const part = (name) => document.querySelector(`.cellsim-${name}`);

export function say(name) {
  part(name).hidden = false;
  return part(name);
}

export function unsay(...names) {
  for (const name of names) part(name).hidden = true;
}

// A new element. Text among its children stays text.
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function download(name, content) {
  const file = new Blob([content], { type: "application/octet-stream" }); // With no type, a phone adds ".txt".
  const link = element("a", { href: URL.createObjectURL(file), download: name });
  document.body.append(link);
  link.click();
  link.remove();
}

for (const button of document.querySelectorAll(".cellsim-dismiss")) {
  button.onclick = () => (button.closest("dialog") ? button.closest("dialog").close() : (button.parentElement.hidden = true));
}
