// What a pupil has done in a notebook, and carrying that into another copy. All is plain JSON.

const joined = (lines) => [lines ?? ""].flat().join("");
export const text = (cell) => joined(cell.source);
const stamp = (notebook) => notebook.metadata.cellsim ?? {};
const VERDICT = /cellsim-(?<status>todo|wrong|right)" data-exercise="(?<name>[^"]*)"(?: data-code="(?<code>\w*)")?/g;
const LEFT_BLANK = /^\s*(raise NotImplementedError|\w+ = \.\.\.)\s*$/m;
const OLD_PROMPT = /^\*(Double-cliquez ici|Dê dois cliques aqui)[^*]*\*/; // in an answer cell of format 3

// The same as `code_digest` in Python: a CRC-32 of the code, less its comments and blank lines.
export function codeDigest(source) {
  const lines = source.split("\n").map((line) => line.split("#")[0].trimEnd());
  let crc = ~0;
  for (const byte of new TextEncoder().encode(lines.filter(Boolean).join("\n"))) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return (~crc >>> 0).toString(16);
}

const verdicts = (output) => [...joined(output.data?.["text/html"]).matchAll(VERDICT)].map(({ groups }) => groups);
const isStale = (cell, { code }) => Boolean(code) && code !== codeDigest(text(cell));
const withCells = (notebook, change) => ({ ...notebook, cells: notebook.cells.map(change) });
const keepingOutputs = (cell, isKept) => (cell.outputs ? { ...cell, outputs: cell.outputs.filter(isKept) } : cell);

// With no output but the verdicts, so that many versions fit in a browser.
export const lightened = (notebook) => withCells(notebook, (cell) => keepingOutputs(cell, (output) => verdicts(output).length));

// Without the verdicts on code that has changed since.
export const withTrueMarks = (notebook) =>
  withCells(notebook, (cell) => keepingOutputs(cell, (output) => !verdicts(output).some((each) => isStale(cell, each))));

// "right", "wrong", "unchecked" (written, or changed, since it last ran) or "todo".
function status(notebook, { name }) {
  const found = notebook.cells.flatMap((cell) => {
    const own = (cell.outputs ?? []).flatMap(verdicts).filter((verdict) => verdict.name === name);
    if (own.length) return own.map((verdict) => (isStale(cell, verdict) ? "unchecked" : verdict.status));
    return cell.cell_type === "code" && text(cell).includes(`"${name}"`) && /^check\(/m.test(text(cell)) && isWork(cell) ? ["unchecked"] : [];
  });
  return ["right", "unchecked", "wrong"].find((best) => found.includes(best)) ?? "todo";
}

// The exercises of the "core" or of "practice", with their status. Of a choice, the best stands for all.
export function exercises(notebook, part) {
  const of = (wanted) => (stamp(notebook).tasks ?? []).filter((task) => task.part === wanted).map((task) => ({ ...task, status: status(notebook, task) }));
  const choice = part === "core" ? of("choice") : [];
  const best = choice.find((task) => task.status === "right") ?? choice.find((task) => task.status !== "todo") ?? choice[0];
  return [...of(part), ...(best ? [best] : [])];
}

export function tally(notebook, part) {
  const all = exercises(notebook, part);
  return { right: all.filter((task) => task.status === "right").length, total: all.length };
}

// A question is answered in its own cell, or in a cell that the pupil has added just under it.
export function unanswered(notebook) {
  return (stamp(notebook).questions ?? []).filter((question) => {
    const place = notebook.cells.findIndex(({ id }) => id === question.cell);
    const [own, next] = place < 0 ? [] : notebook.cells.slice(place);
    return !(own && isWork(own)) && !(next && isAdded(next) && text(next).trim());
  });
}

// The site's build notes in each cell the text that it was handed out with.
const given = (cell) => cell.metadata?.cellsim_given;
const isAdded = (cell) => given(cell) === undefined && !/^c\d\db?-\d\d$/.test(cell.id);

// Whether the pupil wrote in this cell. Where its first text is not noted, its kind has to tell.
function isWork(cell) {
  if (given(cell) !== undefined) return text(cell).trim() !== given(cell).trim();
  if (cell.metadata?.tags?.includes("answer")) return text(cell).replace(OLD_PROMPT, "").trim() !== "";
  if (isAdded(cell)) return text(cell).trim() !== "";
  const wasTried = cell.outputs?.some((output) => verdicts(output).some((verdict) => verdict.status !== "todo"));
  return Boolean(wasTried) || (/^check\(/m.test(text(cell)) && !LEFT_BLANK.test(text(cell)));
}

// The notebook, with the work of an earlier copy in the cells that it leaves untouched. Where both
// hold work, the notebook's own wins. Where the lesson's text has changed, the work goes below it.
export function withWork(notebook, earlier) {
  const cells = [...notebook.cells];
  let next = 0; // where a cell that has no place of its own belongs
  for (const cell of earlier.cells) {
    const place = cells.findIndex(({ id }) => id === cell.id);
    const own = cells[place];
    if (own) next = place + 1;
    if (!isWork(cell) || (own && (isWork(own) || text(own) === text(cell)))) continue;
    if (own?.metadata.tags?.includes("answer")) {
      cells[place] = { ...own, source: text(cell).replace(OLD_PROMPT, "").trim() };
    } else if (own && given(own) === given(cell)) {
      cells[place] = cell;
    } else {
      cells.splice(next++, 0, { ...cell, id: Math.random().toString(36).slice(2), metadata: {} });
    }
  }
  return { ...notebook, cells };
}

// Which of the site's `lessons` this is a copy of: by its cells' ids, or else by its title.
export function lessonOf(notebook, lessons) {
  const ids = new Set(notebook.cells.map(({ id }) => id));
  const shared = (lesson) => lesson.ids.filter((id) => ids.has(id)).length;
  const [nearest] = [...lessons].sort((a, b) => shared(b) - shared(a));
  return nearest && shared(nearest) > 2 ? nearest : lessons.find(({ title }) => title === stamp(notebook).title);
}
