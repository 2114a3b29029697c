import assert from "node:assert/strict";
import { test } from "node:test";
import { bestLifts, hasSameWork, parse, places, plan, Runtime, ScoreError, score } from "wodloop";

const fran = parse("21-15-9 for time, 10 min cap\nThrusters 95/65 lb\nPull-ups\nScaled: 65/45 lb");

test("a score is read by the level that it names, or by a lone program", () => {
  const { totals } = score(fran, "7:10 scaled", { options: { division: "women" } });
  assert.deepEqual(totals[0].volume, { amount: 45 * 45, unit: "lb" });
  assert.equal(score(fran.program, "CAP+4", { part: 1 }).score.reps, 86);
});

test("a refusal has a code, a cause and a way to mend it", () => {
  const isAmbiguous = (error) =>
    error instanceof ScoreError && error.code === "ambiguous" && error.help.includes("8:42");
  assert.throws(() => score(fran, "842"), isAmbiguous);
  assert.throws(() => score(fran, "8:42", { part: 2 ** 32 + 1 }), { code: "no-part" });
  assert.throws(() => score(fran, 842), TypeError);
});

test("places take scores that were kept as JSON, and refuse mixed kinds", () => {
  const scores = ["9:00", "3:00 sc", "9:00"].map((text) => score(fran, text).score);
  assert.deepEqual(places(JSON.parse(JSON.stringify(scores))), [1, 3, 1]);
  const cindy = score(parse("Cindy"), "12+7").score;
  assert.throws(() => places([...scores, cindy]), /different kinds/);
});

test("a typed score can be taken back", () => {
  const runtime = Runtime.create(fran.program);
  assert.equal(runtime.enterScore("8:42").score.text, runtime.scores()[0].text);
  assert.deepEqual([runtime.clearScore(), runtime.clearScore(1)], [true, false]);
  assert.deepEqual(runtime.totals(), []);
  runtime.free();
});

test("a plan has totals, and a workout is known again", () => {
  assert.equal(plan(fran.program, { unit: "kg" }).totals[0].volume.amount, 45 * 43);
  const [first, second] = ["Grace", "30 clean & jerk (135/95#)"].map((it) => parse(it).program);
  assert.deepEqual([hasSameWork(first, second), hasSameWork(first, fran.program)], [true, false]);
});

test("best lifts come from scores that were kept as JSON", () => {
  const typed = (script, text) => score(parse(script), text).score;
  const scores = [typed("Back squat 5-3", "100, 110 kg"), typed("Back squats 3x5", "230 lb")];
  const bests = bestLifts(JSON.parse(JSON.stringify(scores)));
  assert.deepEqual(
    bests.map(({ reps, load }) => [reps, load.amount]),
    [
      [3, 110],
      [5, 230],
    ],
  );
});

test("options that would do nothing throw, and a plan names a missing max", () => {
  const { program } = parse("Back squat 5x5 @ 80%");
  const maxes = { "back squat": { amount: 315, unit: "unstated" } };
  assert.throws(() => Runtime.create(program, { maxes }), /`back squat` must be above 0/);
  assert.throws(() => plan(program, { choices: [1] }), /no such option/);
  assert.throws(() => score(program, "225lb", { options: { maxes } }), /kg, lb or pood/);
  const { missing_maxes } = plan(program, { maxes: { "bak squat": { amount: 315, unit: "lb" } } });
  assert.deepEqual(missing_maxes, [{ lift: "back squat", near: "bak squat" }]);
});
