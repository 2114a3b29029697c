import assert from "node:assert/strict";
import { test } from "node:test";
import * as wodloop from "wodloop";
import * as core from "wodloop/core";

const ENGLISH = "3 rounds for time of:\n10 dips";
const WEEK = `day [Monday]
level [Rx] rank 1
30 Dips

level [Scaled] rank 2
20 Dips

day [Tuesday]
// Rest day

day [Wednesday]
400m Run
`;

test("the core has the same calls as the whole, and reads no English", () => {
  assert.deepEqual(Object.keys(core), Object.keys(wodloop));
  const { program } = wodloop.parse(ENGLISH);
  assert.throws(() => core.parse(ENGLISH), core.ParseError);
  assert.throws(() => wodloop.parseStrict(ENGLISH), wodloop.ParseError);
  assert.deepEqual(core.parse(core.format(program)).program, program);
  assert.deepEqual(core.highlight("(3) 10 Dips"), wodloop.highlight("(3) 10 Dips"));
});

test("a run that the whole has saved goes on in the core", () => {
  const runtime = wodloop.Runtime.create(wodloop.parse(ENGLISH).program);
  runtime.handle("start", 0);
  const restored = core.Runtime.restore(runtime.save());
  for (const now of [10_000, 20_000, 30_000]) restored.handle("next", now);
  assert.equal(restored.scores()[0].text, "0:30");
});

test("a strict script gets all its errors at once", () => {
  assert.throws(
    () => wodloop.parseStrict("(3\n  10 Dips\n(2)\n  1:75 Row"),
    ({ diagnostics }) => diagnostics.map((it) => it.line).join() === "1,4",
  );
});

test("all the days and levels of a script are read and printed", () => {
  const week = wodloop.parse(WEEK);
  assert.equal(wodloop.format(week), WEEK);
  assert.equal(wodloop.format(JSON.parse(JSON.stringify(week))), WEEK);
  assert.equal(wodloop.format(week.program), "level [Rx] rank 1\n30 Dips\n");
  assert.deepEqual([week.warnings[0].code, week.warnings[0].line], ["days", 11]);
  assert.deepEqual(wodloop.day(week, 2), {
    name: "Tuesday",
    workout: null,
    notes: ["Rest day"],
    text: "// Rest day\n\n",
    is_unread: false,
  });
  assert.equal(wodloop.format(wodloop.day(week, "wed").workout), "400m Run\n");
  assert.throws(() => wodloop.day(week, "fri"), { names: ["Monday", "Tuesday", "Wednesday"] });
});

test("an edit of the default program is printed, and a day's text stays text", () => {
  const week = wodloop.parse(WEEK);
  week.program.statements[0].work.movements[0].name = "Pullups";
  week.days[1].notes = ["Rest\n10 Burpees"];
  const edited = WEEK.replace("30 Dips", "30 Pullups").replace("Rest day", "Rest 10 Burpees");
  assert.equal(wodloop.format(week), edited);
  assert.throws(() => wodloop.plan(week.program, { maxes: null, unit: "kg" }), /null/);
});

test("a program that is built as data is checked too", () => {
  const { program } = wodloop.parse("20:00 AMRAP 5 Dips");
  assert.deepEqual(wodloop.warnings(program), []);
  program.statements[0].loop.repeat.amrap = 1200;
  assert.equal(wodloop.warnings(program)[0].code, "short-clock");
});

test("any text crosses both ways as it is", () => {
  const name = '💪 Überkopf "__proto__" '.repeat(2000).trim();
  const { program } = wodloop.parse("5 Dips // é\n5 Rows");
  program.statements[0].work.movements[0].name = name;
  const maxes = JSON.parse('{"__proto__": {"amount": 5, "unit": "kg"}}');
  const runtime = wodloop.Runtime.create(program, { maxes });
  assert.deepEqual([runtime.program(), runtime.options().maxes], [program, maxes]);
});

test("a fix is applied in the units of JavaScript's strings", () => {
  const text = "🔥 5 dips\n🔥 40 run";
  const { fixes } = wodloop.parse(text).warnings[0];
  const minutes = fixes.find((it) => it.label === "It is minutes");
  assert.equal(wodloop.applyFix(text, minutes), "🔥 5 dips\n🔥 40 min run");
});

test("a host's vocabulary reads its words and names its movements", () => {
  const gym = { keywords: { varv: "rounds" }, movements: [{ id: "ex-17", spellings: ["Zorp"] }] };
  assert.equal(wodloop.format(wodloop.parseWith("3 varv\n5 zorps", gym)), "(3)\n  5 zorps\n");
  assert.equal(wodloop.lookUp("zorps", gym).id, "ex-17");
  assert.equal(wodloop.lookUp("zorps"), null);
  assert.equal(wodloop.knownMovements(gym).length, wodloop.knownMovements().length + 1);
  assert.throws(() => wodloop.parseWith("5 dips", { keywords: { varv: "zorp" } }), /`zorp`/);
  assert.throws(() => core.lookUp("dips"), /no vocabulary/);
});
