import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { level, parse, plan, planText, Runtime, section, sections } from "wodloop";

const monday = JSON.parse(
  readFileSync(new URL("../../../tests/fixtures/v2/program.json", import.meta.url), "utf8"),
);

test("a section runs on its own, and its score is named", () => {
  assert.deepEqual(sections(monday)[0], { label: "Warm-up", planned_ms: 300_000, scored: false });
  assert.deepEqual(section(monday, 1), section(monday, "warm up"));
  const [{ label, scored, level, level_rank }] = Runtime.create(section(monday, "met")).scores();
  assert.deepEqual([label, scored, level, level_rank], ["Metcon", true, "Scaled", 2]);
  assert.throws(() => section(monday, "yoga"), /no such section; the sections are: 1. Warm-up/);
  assert.throws(() => section(monday), TypeError);
});

test("a plan is for this athlete, as data and as text", () => {
  const { program } = parse("# Grace\n30 Cleans 135/95lb // touch and go");
  const lines = [{ depth: 0, text: "30 Cleans at 135lb", notes: ["touch and go"], path: [0] }];
  const volume = { amount: 4050, unit: "lb" };
  const duration = { least_ms: 0, most_ms: null };
  assert.deepEqual(plan(program), {
    title: "Grace",
    level: null,
    sections: [{ label: null, planned_ms: null, scored: true, notes: [], lines, duration }],
    duration,
    notes: [],
    totals: [{ id: "clean", name: "Cleans", reps: 30, calories: 0, distance: null, volume }],
    totals_of_one_round: false,
    lifts: [],
    missing_maxes: [],
    uses_bodyweight: false,
  });
  assert.equal(
    planText(program, { division: "women" }),
    "Grace\n\n30 Cleans at 95lb\n  (touch and go)\n",
  );
  assert.throws(() => plan(program, { divison: "men" }), /unknown field `divison`/);
});

test("a level is picked by name, also once it has been stored", () => {
  const at = (name, rank) => ({ program: { ...monday, level: { name, rank } }, warnings: [] });
  const levels = [at("Rx+", 1), at("Rx", 2), at("Masters 55+", 3)];
  const parsed = { ...levels[1], levels };
  assert.deepEqual(
    ["RX", "masters", 1].map((name) => levels.indexOf(level(parsed, name))),
    [1, 2, 0],
  );
  assert.throws(() => level(parsed, "teens"), /the levels are: 1. Rx\+, 2. Rx, 3. Masters 55\+/);
  assert.throws(() => level(parse("5 Dips"), "rx"), /the workout has no levels/);
});

test("each level of a script has its own warnings, in UTF-16 units", () => {
  const text = "# 🔥\nRx:\n(3) 5 pull-ups\n\nScaled:\n(1000000) 5 ring rows";
  const parsed = parse(text);
  assert.deepEqual(level(parsed, "rx"), { program: parsed.program, warnings: [] });
  const [{ code, span }] = level(parsed, "scaled").warnings;
  assert.deepEqual([code, span.start], ["run-limit", text.indexOf("(1000000)")]);
});
