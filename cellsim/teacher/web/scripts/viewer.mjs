// Showing the class page and the slips within the teacher's page, and printing them.

import { dialog, element, on, part } from "./page.mjs";

const frame = /** @type {HTMLIFrameElement} */ (part("viewer").querySelector("iframe"));
/** @type {Record<string, string>} by their file's name */
let pages = {};

/** @param {string} html */
const parsed = (html) => new DOMParser().parseFromString(html, "text/html");

/** @param {Document} page */
function show(page) {
  const shown = /** @type {Document} */ (frame.contentDocument);
  shown.documentElement.replaceChildren(page.head, page.body);
  frame.contentWindow?.scrollTo(0, 0);
  shown.onkeydown = ({ key }) => void (key === "Escape" && dialog("viewer").close());
  shown.onclick = (event) => {
    const link = /** @type {Element} */ (event.target).closest("a");
    if (!link) return;
    event.preventDefault();
    show(parsed(pages[decodeURIComponent(link.getAttribute("href") ?? "")]));
  };
}

// Each starts a new sheet of paper.
function allSlips() {
  const all = parsed(pages["index.html"]);
  const slips = Object.entries(pages).filter(([name]) => name !== "index.html");
  all.body.replaceChildren(...slips.map(([_name, html]) => element("article", {}, ...parsed(html).body.childNodes)));
  return all;
}

/**
 * @param {Record<string, string>} report
 * @param {boolean} areSlipsWanted
 */
export function showPages(report, areSlipsWanted) {
  pages = report;
  if (!dialog("viewer").open) dialog("viewer").showModal();
  show(areSlipsWanted ? allSlips() : parsed(pages["index.html"]));
}

on("to-class-page", "click", () => showPages(pages, false));
on("print", "click", () => frame.contentWindow?.print());
