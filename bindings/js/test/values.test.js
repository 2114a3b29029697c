// The kinds of value that hosts really pass.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as wodloop from "wodloop";

const { format, parse, parseLength, parseLoad, places, planText, Runtime, rank, score } = wodloop;
const { program } = parse("(2) 5 Dips");

function started() {
  const runtime = Runtime.create(program);
  runtime.handle("start", 0, null);
  return runtime;
}

test("a score is ranked whatever else a leaderboard has put on it", () => {
  const athlete = {};
  const [slow, fast] = ["3:00", "2:00"].map((it) => ({
    ...score(program, it).score,
    athlete,
    id: 5n,
  }));
  athlete.scores = [slow, fast];
  assert.deepEqual([rank(slow, fast), places([slow, fast])], [1, [2, 1]]);
});

test("a score that an earlier release gave is still ranked", () => {
  const absent = { rounds: null, extra_reps: null, intervals: null, lowest: null, load: null };
  const old = { ...absent, kind: "time", text: "2:30", finished: true, capped: false, reps: 10 };
  const kept = { ...old, start_ms: 0, time_ms: 150_000, splits: [] };
  assert.deepEqual(places([score(program, "3:00").score, kept]), [2, 1]);
  assert.equal(rank(kept, { ...kept, scored: null, total_of: undefined }), 0);
});

test("a program that is edited is divided afresh, and takes the load that parseLoad gives", () => {
  const day = parse("Back squat 3x5\n\nAMRAP 5\n10 burpees").program;
  const jumps = { name: "box jumps", reps: 3, load: parseLoad("20 lb") };
  day.statements[0].loop.body.push({ work: { movements: [jumps] } });
  const runtime = Runtime.create(day);
  for (let press = 0; press < 7; press++) runtime.handle("next", 0);
  runtime.handle("tick", 300_000);
  assert.match(format(day), /3 box jumps 20lb/);
  assert.equal(runtime.scores()[1].text, "0+0");
  assert.deepEqual(runtime.workKeys(), wodloop.workKeys(day));
});

test("an object gives its own fields, and not its toJSON", () => {
  const model = Object.assign(Object.create({ toJSON: () => ({ id: 7 }) }), program);
  assert.equal(format(model), format(program));
});

test("maxes may be a Map", () => {
  const maxes = new Map([["back squat", parseLoad("200lb")]]);
  assert.match(planText(parse("3 Back squat 80%").program, { maxes }), /160lb/);
});

test("a saved run opens after a store has rewritten it", () => {
  const runtime = started();
  runtime.handle("next", 1000);
  const rewritten = `\uFEFF${runtime.save().replaceAll(":1000", ":1000.0")}`;
  assert.match(rewritten, /1000\.0/);
  assert.equal(Runtime.restore(rewritten).save(), runtime.save());
});

test("the deepest program crosses, in a run too", () => {
  const loops = Array.from({ length: 32 }, (_, depth) => `${" ".repeat(depth)}(1)\n`).join("");
  const deep = parse(`${loops}${" ".repeat(32)}5/3 Dips 20/14lb`).program;
  assert.deepEqual(Runtime.restore(Runtime.create(deep).save()).program(), deep);
});

test("what is no data is named", () => {
  const runtime = started();
  assert.throws(() => runtime.handle({ report: { reps: Number.NaN } }, 1), /"NaN", expected u32/);
  assert.throws(() => runtime.handle({ report: { reps: 1n } }, 1), /a bigint is not plain data/);
  assert.throws(() => runtime.handle(undefined, 1), /expected a name, or an object with one field/);
});

test("a name that is not found and scores that clash have their data", () => {
  const day = parse("Rx:\n5 Dips\n\nScaled:\n3 Dips");
  assert.throws(() => wodloop.level(day, "masters"), {
    name: "NotFoundError",
    names: ["Rx", "Scaled"],
  });
  assert.throws(() => wodloop.section(day.program, 2), wodloop.NotFoundError);
  const scores = [score(program, "3:00"), score(parse("Cindy"), "5+1")].map((it) => it.score);
  assert.throws(() => places(scores), { name: "IncomparableError", first: 0, second: 1 });
});

test("a load and a distance are written as they are read", () => {
  assert.equal(wodloop.formatLoad(parseLoad("47,5 kg")), "47.5kg");
  assert.equal(wodloop.formatLength(parseLength("400 meters")), "400m");
});

test("a score that is changed after a sort is ranked as it is now", () => {
  const squat = parse("5x5 back squat");
  const [light, heavy] = ["100kg", "120kg"].map((it) => score(squat, it).score);
  assert.equal(rank(light, heavy), 1);
  light.load.amount = 130;
  assert.equal(rank(light, heavy), -1);
  const [timed, counted] = [
    { ...heavy, tiebreak_ms: 200 },
    { ...heavy, tiebreak_ms: 100 },
  ];
  assert.equal(rank(counted, timed), -1);
  delete counted.tiebreak_ms;
  assert.equal(rank(counted, timed), 1);
  light.exclusion = "disqualified";
  assert.deepEqual([rank(light, heavy), rank(light, light)], [1, 0]);
});

test("a frame has the clocks and the round of the view", () => {
  const runtime = Runtime.create(parse("(3) cap 9:00\n  1:00 Plank").program);
  runtime.handle("start", 0);
  runtime.handle("tick", 75_000);
  const { status, elapsed_ms, clock, progress } = runtime.view();
  const own = { cap: "7:45", round: "Round 2 of 3", step: 2 };
  assert.deepEqual(runtime.frame(), { status, elapsed_ms, clock, progress, ...own });
});

test("a long history comes whole and in order, with negative numbers too", () => {
  const runtime = Runtime.create(parse("(200) :01 Row").program);
  runtime.handle("start", 0);
  runtime.handle({ metric: { name: "slope", value: -2.5 } }, 1);
  runtime.handle("tick", 200_000);
  const { steps, records } = runtime.history();
  const numbers = Array.from({ length: 200 }, (_, position) => position + 1);
  assert.deepEqual([steps.map((it) => it.number), records.map((it) => it.id)], [numbers, numbers]);
  assert.deepEqual(runtime.steps(63, 130), steps.slice(63, 130));
  assert.equal(steps[0].metrics[0].value, -2.5);
});
