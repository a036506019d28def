// A seeded pupil, who writes in the course's real lesson 03.

import { readFileSync } from "node:fs";
import { isAdded, text, withCells } from "../../cellsim/teacher/web/scripts/rules/cells.mjs";
import { codeDigest } from "../../cellsim/teacher/web/scripts/rules/verdicts.mjs";

export const LABELS = { other: "OTHER", lesson: "LESSON", retired: "RETIRED" };
export const SEEDS = Array.from({ length: 60 }, (_item, seed) => seed + 1);

export const read = (path) => JSON.parse(readFileSync(new URL(`../../${path}`, import.meta.url), "utf-8"));

// As the site's build gives it.
export const LESSON = withCells(read("notebooks/fr/03_boucles.ipynb"), (cell) => ({
  ...cell,
  source: text(cell),
  metadata: { ...cell.metadata, cellsim_given: text(cell) },
}));

export const cellOf = (notebook, id) => notebook.cells.find((cell) => cell.id === id);
export const holds = (notebook, words) => notebook.cells.some((cell) => text(cell).includes(words));
export const written = (notebook, id, source) => withCells(notebook, (cell) => (cell.id === id ? { ...cell, source } : cell));

export function solved(notebook, id, source) {
  const name = source.match(/check\("(\w+)"/)[1];
  const html = `<div class="cellsim-verdict cellsim-right" data-exercise="${name}" data-code="${codeDigest(source)}">`;
  const outputs = [{ output_type: "execute_result", data: { "text/html": html } }];
  return withCells(notebook, (cell) => (cell.id === id ? { ...cell, source, outputs } : cell));
}

export class Pupil {
  #count = 0;
  erased = new Set(); // the marks that the pupil has taken out of some copy themselves

  constructor(seed) {
    this.state = seed * 7919;
  }

  below(limit) {
    this.state = (this.state * 48271) % 2147483647; // Park and Miller's generator
    return this.state % limit;
  }

  pick(items) {
    return items[this.below(items.length)];
  }

  // A text that is nowhere else, and that differs from any other over its whole length.
  mark() {
    return `<${++this.#count}, a sentence of my own, ${this.#count}>`;
  }

  // One edit, in one of a few cells, so that two copies often meet there.
  edit(notebook) {
    const own = notebook.cells.filter((cell) => isAdded(cell) || ["c03-13", "c03-74", "c03-65", "c03-06"].includes(cell.id));
    const cell = this.pick(own);
    const kind = this.pick(["append", "append", "append", "rewrite", "empty", "add", "delete"]);
    if (kind === "append") return written(notebook, cell.id, text(cell) + this.mark());
    if (kind === "add") {
      const added = { id: `mine-${this.#count}`, cell_type: "code", metadata: {}, outputs: [], source: this.mark() };
      return { ...notebook, cells: notebook.cells.toSpliced(this.below(notebook.cells.length), 0, added) };
    }
    for (const mark of marksIn({ cells: [cell] })) this.erased.add(mark);
    if (kind === "delete" && isAdded(cell)) return { ...notebook, cells: notebook.cells.filter((other) => other !== cell) };
    return written(notebook, cell.id, kind === "rewrite" ? this.mark() : "");
  }

  edits(notebook, most = 5) {
    for (let left = this.below(most + 1); left > 0; left--) notebook = this.edit(notebook);
    return notebook;
  }
}

export const marksIn = (notebook) => notebook.cells.flatMap((cell) => text(cell).match(/<\d+, a sentence of my own, \d+>/g) ?? []);
