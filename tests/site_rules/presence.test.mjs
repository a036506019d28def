import assert from "node:assert/strict";
import { test } from "node:test";
import { ABSENCE_MS, afterAnswer, afterHandIn, arrival, isSameName, isStillThere } from "../../cellsim/teacher/web/scripts/rules/presence.mjs";

const [TOM, INES] = [{ name: "Tom", store: " a" }, { name: "Inès", store: " b" }];
const LESSON = "https://school.test/fr/notebooks/index.html?path=03.ipynb";
const shared = afterAnswer({ pupils: [], current: null }, TOM, false);
const pass = { name: "Tom", to: LESSON, time: 0 };

test("only the site's own link, freshly followed, spares the question", () => {
  assert.equal(arrival(shared, pass, LESSON.replace("index.html", ""), 1000), TOM);
  assert.equal(arrival(shared, null, LESSON, 1000), undefined);
  assert.equal(arrival(shared, pass, LESSON.replace("03", "04"), 1000), undefined);
  assert.equal(arrival(shared, pass, LESSON, ABSENCE_MS), undefined);
  assert.equal(arrival(afterHandIn(shared), pass, LESSON, 1000), undefined);
});

test("an open page asks after Hand in, an absence, or another's name", () => {
  assert.ok(isStillThere(shared, "Tom", ABSENCE_MS - 1));
  assert.ok(!isStillThere(shared, "Tom", ABSENCE_MS));
  assert.ok(!isStillThere(afterHandIn(shared), "Tom", 0));
  assert.ok(!isStillThere(afterAnswer(shared, INES, false), "Tom", 0));
});

test("its owner is never asked, until someone else has used the device", () => {
  const own = afterHandIn(afterAnswer(shared, TOM, true));
  assert.equal(arrival(own, null, LESSON, 0), TOM);
  assert.ok(isStillThere(own, "Tom", Infinity));
  assert.equal(arrival(afterAnswer(own, INES, false), null, LESSON, 0), undefined);
});

test("case, accents and spaces make no other name", () => {
  assert.ok(isSameName(" lea  dupont", "Le\u0301a Dupont") && !isSameName("Lucas", "Lucas B"));
});
