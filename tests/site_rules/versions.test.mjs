import assert from "node:assert/strict";
import { test } from "node:test";
import { text } from "../../cellsim/teacher/web/scripts/rules/cells.mjs";
import { solvedCount } from "../../cellsim/teacher/web/scripts/rules/progress.mjs";
import { Deletions, MOST_OTHERS, MOST_TIMED, TIMED_EVERY_MS, withVersion } from "../../cellsim/teacher/web/scripts/rules/versions.mjs";
import { holds, LESSON, marksIn, Pupil, SEEDS, solved, written } from "./pupils.mjs";

const BOX = "c03-65";
const BEST = solved(LESSON, "c03-74", 'reponse = [-1, 1]\ncheck("upturned_glider", reponse)');

test("whatever was once saved is in the notebook or in a version, and none is kept twice", () => {
  for (const pupil of SEEDS.slice(0, 20).map((seed) => new Pupil(seed))) {
    let [notebook, versions, time, deletions] = [LESSON, [], 0, new Deletions(LESSON)];
    const saved = new Set();
    function keep(kept, reason) {
      versions = withVersion(versions, { time, reason, notebook: kept });
      assert.deepEqual(withVersion(versions, { time, reason, notebook: kept }), versions);
    }
    for (let turn = 0; turn < 50; turn++) {
      time += pupil.below(TIMED_EVERY_MS);
      if (versions.length && pupil.below(5) === 0) {
        const restored = pupil.pick(versions).notebook;
        keep(notebook, "replaced");
        [notebook, deletions] = [restored, new Deletions(restored)];
      } else {
        notebook = pupil.edit(notebook);
        const before = deletions.before(notebook);
        if (before) keep(before, "deletion");
        keep(notebook, pupil.below(10) ? "timed" : "handed-in");
      }
      marksIn(notebook).forEach((mark) => saved.add(mark));
    }
    const everywhere = new Set([notebook, ...versions.map((version) => version.notebook)].flatMap(marksIn));
    assert.deepEqual([...saved].filter((mark) => !everywhere.has(mark)), []);
    assert.equal(new Set(versions.map((version) => String(version.notebook.cells.map(text)))).size, versions.length);
  }
});

test("a sentence that is erased one letter at a time is kept whole", () => {
  const sentence = "The shape comes back, one square further.";
  const deletions = new Deletions(LESSON);
  const lengths = [...sentence].map((_letter, place) => sentence.length - place);
  const kept = lengths.map((length) => deletions.before(written(LESSON, BOX, sentence.slice(0, length))));
  assert.deepEqual(kept.filter(Boolean).map((notebook) => holds(notebook, sentence)), [true]);
});

test("the limits hold, and spare the best version and the latest", () => {
  let versions = withVersion([], { time: 0, reason: "timed", notebook: BEST });
  for (let turn = 1; turn < 2.5 * MOST_OTHERS; turn++) {
    const notebook = written(LESSON, BOX, `<${turn}>`);
    versions = withVersion(versions, { time: turn * TIMED_EVERY_MS, reason: turn % 2 ? "replaced" : "timed", notebook });
    assert.ok(holds(versions[0].notebook, `<${turn}>`));
  }
  assert.equal(versions.length, MOST_OTHERS + MOST_TIMED);
  assert.equal(solvedCount(versions.at(-1).notebook), 1);
});
