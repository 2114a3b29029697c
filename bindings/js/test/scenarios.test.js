// Runs the files in spec/scenarios. spec/README.md describes their format.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { parse as parseToml } from "smol-toml";
import { format, parse, places, Runtime, ScoreError, score } from "wodloop";

const folder = new URL("../../../spec/scenarios/", import.meta.url);

const needed = (runtime) => runtime.questions().filter((it) => !it.optional);

function observe(runtime, events) {
  const span = (it) => `${it.start_ms / 1000}-${it.end_ms === null ? "" : it.end_ms / 1000}`;
  const cut = (how) => (["cut", "interrupted"].includes(how) ? ` ${how}` : "");
  const named = (prefix) => events.filter(({ name }) => name.startsWith(prefix));
  const view = runtime.view();
  const { steps, records } = runtime.history();
  const states = view.blocks.flatMap((block) => block.loop_state ?? []);
  return {
    status: runtime.status(),
    work: steps.map((step) => step.text),
    timeline: steps.map((step) => `${span(step)} ${step.text}${cut(step.ended)}`),
    rounds: records.map((record) => `${span(record)} ${record.label}${cut(record.status)}`),
    loops: states.map(({ index, position, rounds }) => [index, position, rounds]),
    context: view.blocks.at(-1)?.context,
    cues: runtime.cues(32).map((cue) => `${cue.at_ms / 1000} ${cue.kind}`),
    spoken: runtime.cues(6).map((cue) => cue.words),
    next_deadline: runtime.nextDeadline(),
    scores: runtime.scores(),
    totals: runtime.totals(),
    round_events: named("rounds:"),
    timer_events: named("timer:"),
    cue_events: named("cue"),
    board: runtime.board(),
    controls: runtime.controls(),
    questions: needed(runtime),
    ...{ steps, records, events, view },
  };
}

/** What `read` gives, or the code with which it refuses a score. */
function orRefusal(read) {
  try {
    return read();
  } catch (error) {
    if (error instanceof ScoreError) return { refused: error.code };
    throw error;
  }
}

function act(runtime, input, now) {
  const none = { ignored: null, refused: null, events: [] };
  if (input === "reopen") return { ...none, reopened: runtime.reopen(now) };
  if (input.answer !== undefined) {
    const question = needed(runtime)[(input.question ?? 1) - 1];
    return { ...none, ...orRefusal(() => runtime.answer(question, input.answer)) };
  }
  if (input.merge !== undefined) {
    const shared = { id: input.id, at_ms: input.at * 1000, input: input.merge };
    return { ...none, ...runtime.merge(shared, now) };
  }
  if (input.enter === undefined) return { ...none, ...runtime.handle(input, now) };
  return { ...none, ...orRefusal(() => runtime.enterScore(input.enter, input.part)) };
}

function leaderboard(parsed, { entries = [], part, options }) {
  const read = entries.map((text) => orRefusal(() => score(parsed, text, { part, options })));
  const typed = read.map((it) => ({ ...it, ...it.score }));
  try {
    return { typed, places: places(read.flatMap((it) => it.score ?? [])) };
  } catch (error) {
    assert.match(error.message, /cannot be ranked together/);
    return { typed, places: "refused" };
  }
}

function assertMatches(want, got, path) {
  if (Array.isArray(want)) assert.equal(got.length, want.length, `${path}: ${JSON.stringify(got)}`);
  if (typeof want === "object") {
    for (const [key, value] of Object.entries(want))
      assertMatches(value, got[key], `${path}.${key}`);
  } else {
    assert.equal(got === null ? "none" : (got.name ?? got.text ?? got), want, path);
  }
}

for (const file of readdirSync(folder)) {
  const scenarios = parseToml(readFileSync(new URL(file, folder), "utf8"));
  for (const [name, scenario] of Object.entries(scenarios)) {
    test(`${file}: ${name}`, () => {
      const { script, options, play = [], expect } = scenario;
      const parsed = parse(script);
      const { program, warnings } = parsed;
      assert.deepEqual([...new Set(warnings.map((it) => it.code))], scenario.warnings ?? []);
      assert.deepEqual(parse(format(program)).program, program);
      let runtime = Runtime.create(program, options);
      const allEvents = [];
      for (const [seconds, input, expected] of play) {
        const { ignored, refused, events } = act(runtime, input, Math.round(seconds * 1000));
        const saved = runtime.save();
        runtime.free();
        runtime = Runtime.restore(saved);
        const seen = { ignored, refused, ...observe(runtime, events) };
        assertMatches({ ignored: "none", refused: "none", ...expected }, seen, `at ${seconds}`);
        allEvents.push(...events);
      }
      const seen = { ...observe(runtime, allEvents), ...leaderboard(parsed, scenario) };
      assertMatches(expect ?? {}, seen, "expect");
    });
  }
}
