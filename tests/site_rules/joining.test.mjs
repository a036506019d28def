import assert from "node:assert/strict";
import { test } from "node:test";
import { given, text, withCells } from "../../cellsim/teacher/web/scripts/rules/cells.mjs";
import { baseOf, corrected, isSetAside, join, withFile, withOneMoreHandIn } from "../../cellsim/teacher/web/scripts/rules/joining.mjs";
import { solvedCount, statuses, tally } from "../../cellsim/teacher/web/scripts/rules/progress.mjs";
import { cellOf, holds, LABELS, LESSON, marksIn, Pupil, read, SEEDS, solved, written } from "./pupils.mjs";

const [COUNT, PREDICTION, BOX] = ["c03-13", "c03-74", "c03-65"];
const SOLUTION = 'reponse = [-1, 1]\ncheck("upturned_glider", reponse)';
const shape = (notebook) => notebook.cells.map((cell) => [cell.id, cell.cell_type, text(cell)]);
const asides = (notebook) => notebook.cells.filter(isSetAside).map(text);
const open = (stored, file, published = LESSON) => withFile(stored, file, published, LABELS);

let serial = 0;
const handedIn = (notebook) => ({ ...notebook, metadata: { ...notebook.metadata, cellsim_hand_ins: withOneMoreHandIn(notebook, `h${serial++}`) } });
const stripped = (notebook) => withCells(notebook, (cell) => ({ ...cell, id: undefined, metadata: {} }));

// The teacher's next edition, in which these cells have one more line.
function edition(lesson, ids, line = "# corrected") {
  const change = (cell) => ({ ...cell, source: `${line}\n${text(cell)}`, metadata: { ...cell.metadata, cellsim_given: `${line}\n${text(cell)}` } });
  const metadata = { ...lesson.metadata, cellsim: { ...lesson.metadata.cellsim, edition: `e${serial++}` } };
  return { ...withCells(lesson, (cell) => (ids.includes(cell.id) ? change(cell) : cell)), metadata };
}

function assertSound(result, pupil, ...sources) {
  for (const mark of sources.flatMap(marksIn)) assert.ok(pupil.erased.has(mark) || holds(result, mark), `${mark} was dropped`);
  assert.equal(new Set(result.cells.map(({ id }) => id)).size, result.cells.length);
  assert.deepEqual(result.cells.map(({ id }) => id).filter((id) => cellOf(LESSON, id)), LESSON.cells.map(({ id }) => id));
}

test("two tabs drop no text, come to agree, and a second join changes nothing", () => {
  for (const pupil of SEEDS.map((seed) => new Pupil(seed))) {
    let agreed = LESSON;
    for (let round = 0; round < 6; round++) {
      pupil.erased.clear();
      const [ours, theirs, base] = [pupil.edits(agreed), pupil.edits(agreed), baseOf(agreed.cells)];
      const joined = join(ours, theirs, base, LABELS);
      const fresh = [ours, theirs].flatMap(marksIn).filter((mark) => !holds(agreed, mark));
      assert.deepEqual(fresh.filter((mark) => !holds(joined, mark)), []);
      assertSound(joined, pupil, ours, theirs);
      assert.deepEqual(join(joined, theirs, base, LABELS), joined);
      assert.deepEqual(shape(join(theirs, joined, baseOf(theirs.cells), LABELS)).sort(), shape(joined).sort());
      agreed = joined;
    }
  }
});

test("files carried at random between three devices, across corrections, drop no text", () => {
  for (const pupil of SEEDS.map((seed) => new Pupil(seed))) {
    let published = LESSON;
    const [devices, files] = [[LESSON, LESSON, undefined], []];
    for (let turn = 0; turn < 25; turn++) {
      const at = pupil.below(devices.length);
      const [here, action] = [devices[at], pupil.pick(["hand in", "hand in", "open", "open", "correct", "publish"])];
      if (action === "publish") {
        published = edition(published, [pupil.pick([COUNT, PREDICTION, "c03-06", "c03-05"])], `# ${turn}`);
      } else if (action === "hand in" || !files.length) {
        files.push((devices[at] = handedIn(pupil.edits(here ?? published))));
        devices[at] = pupil.edits(devices[at], 2);
      } else if (action === "open" || !here) {
        const file = pupil.pick(files);
        devices[at] = open(here, file, published);
        assertSound(devices[at], pupil, file, ...(here ? [here] : []));
        assert.deepEqual(shape(open(devices[at], file, published)), shape(devices[at]));
      } else {
        devices[at] = corrected(published, here, LABELS);
        pupil.erased.forEach((mark) => assert.ok(!holds(here, mark) || holds(devices[at], mark)));
        assertSound(devices[at], pupil, here);
        assert.deepEqual(shape(corrected(published, devices[at], LABELS)), shape(devices[at]));
      }
    }
  }
});

test("a file whose ids and metadata were stripped puts each text in its place", () => {
  for (const pupil of SEEDS.map((seed) => new Pupil(seed))) {
    const [here, file] = [pupil.edits(LESSON), stripped(pupil.edits(LESSON))];
    pupil.erased.clear();
    const joined = open(here, file);
    assertSound(joined, pupil, here, file);
    assert.deepEqual(shape(open(joined, file)), shape(joined));
  }
  const joined = open(written(LESSON, COUNT, "mine"), stripped(written(written(LESSON, BOX, "because"), PREDICTION, SOLUTION)));
  assert.deepEqual([BOX, PREDICTION, COUNT].map((id) => text(cellOf(joined, id))), ["because", SOLUTION, "mine"]);
  assert.equal(joined.cells.length, LESSON.cells.length);
});

test("a file from home does not undo what was mended at school since", () => {
  const file = handedIn(written(written(LESSON, PREDICTION, "reponse = 0"), BOX, "It moves."));
  const school = written(solved(file, PREDICTION, SOLUTION), BOX, "It moves. Its shape comes back.");
  const joined = open(school, handedIn(written(file, COUNT, "from home")));
  assert.deepEqual(shape(joined), shape(written(school, COUNT, "from home")));
  assert.equal(solvedCount(joined), 1);
  assert.deepEqual(shape(open(joined, file)), shape(joined)); // an old download, by mistake
});

test("where both changed a cell, the solved one keeps the place, and the other is labelled", () => {
  const joined = open(written(LESSON, PREDICTION, "reponse = 0"), solved(LESSON, PREDICTION, SOLUTION));
  assert.equal(text(cellOf(joined, PREDICTION)), SOLUTION);
  assert.deepEqual(asides(joined), ["OTHER\n\nreponse = 0"]);
});

test("opening a file brings back an answer that was emptied", () => {
  const file = handedIn(written(LESSON, BOX, "It moves."));
  assert.equal(text(cellOf(open(written(file, BOX, ""), file), BOX)), "It moves.");
});

test("a correction keeps a solved exercise solved, and taking it again adds nothing", () => {
  const [old, published] = [solved(LESSON, PREDICTION, SOLUTION), edition(LESSON, [PREDICTION, COUNT])];
  const taken = corrected(published, old, LABELS);
  assert.equal(text(cellOf(taken, PREDICTION)), SOLUTION);
  assert.equal(tally(taken, "core").right, 1);
  assert.equal(text(cellOf(taken, COUNT)), text(cellOf(published, COUNT)));
  assert.deepEqual(asides(taken), [`LESSON\n\n${given(cellOf(published, PREDICTION))}`]);
  assert.deepEqual(shape(corrected(published, open(taken, old, published), LABELS)), shape(taken));
});

test("work of format 3 reaches today's lesson without that format's prose", () => {
  const old = read("tests/data/format_3/answered.ipynb");
  const taken = corrected(LESSON, old, LABELS);
  const right = (notebook) => [...statuses(notebook)].filter(([name, status]) => status === "right" && holds(LESSON, `check("${name}"`));
  assert.ok(right(old).length > 1);
  assert.deepEqual(right(taken).sort(), right(old).sort());
  assert.ok(text(cellOf(taken, BOX)) && !holds(taken, "Double-cliquez"));
  assert.equal(taken.cells.filter((cell) => cell.cell_type === "markdown").length, LESSON.cells.filter((cell) => cell.cell_type === "markdown").length);
});
