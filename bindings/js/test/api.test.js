import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import * as wodloop from "wodloop";

const { choices, highlight, ParseError, parse, parseLoad, Runtime, rank } = wodloop;
const root = new URL("../../../", import.meta.url);
const read = (path) => readFileSync(new URL(path, root), "utf8");
const create = (script) => Runtime.create(parse(script).program);

function cli(...args) {
  const output = execFileSync("cargo", ["run", "--quiet", "--", ...args, "--json"], { cwd: root });
  const { steps, records, scores } = JSON.parse(output);
  return { steps, records, scores };
}

test("a bad script throws an Error with diagnostics in UTF-16 units", () => {
  const text = "# 🏋️ día\n5 🔥 Dips, 1:75 Row";
  assert.throws(
    () => parse(text),
    (error) => {
      const [{ span, line, column, code }] = error.diagnostics;
      assert.ok(error instanceof ParseError && error instanceof Error);
      assert.deepEqual([text.slice(span.start, span.end), line, column], ["1:75", 2, 12]);
      return code === "bad-time" && error.message.startsWith("line 2, column 12: ");
    },
  );
  assert.throws(() => parse("é".repeat(600_000)), /longer than 1 MiB/);
});

test("highlights are in UTF-16 units", () => {
  const text = "// 🔥\n(3) 10 俯卧撑, :30 Rest";
  const spans = highlight(text).map(
    ({ kind, span }) => `${kind} ${text.slice(span.start, span.end)}`,
  );
  const expected = [
    "note // 🔥",
    "quantity 3",
    "quantity 10",
    "movement 俯卧撑",
    "time :30",
    "keyword Rest",
  ];
  assert.deepEqual(spans, expected);
});

test("a bad time, input or program is a clear error, and the run lives on", () => {
  const runtime = create("5 Dips");
  for (const now of [Number.NaN, -1, Number.POSITIVE_INFINITY, "5", undefined]) {
    assert.throws(() => runtime.handle("start", now), /RangeError: the time must be a finite/);
  }
  for (const next_for of [-1, 1.5, "1", 2 ** 32])
    assert.throws(() => runtime.handle({ next_for }, 0), /expected u32/);
  assert.throws(() => runtime.handle("nxet", 0), /unknown variant `nxet`/);
  assert.throws(() => runtime.handle({ report: { reps: Number.NaN } }, 0), /expected u32/);
  assert.throws(
    () => Runtime.create(runtime.program(), { divison: "men" }),
    /unknown field `divison`/,
  );
  assert.throws(
    () => Runtime.restore(runtime.save().replace('"note"', '"nite"')),
    /unknown field `nite`/,
  );
  assert.throws(() => Runtime.restore(runtime.save().slice(0, 50)), /cut short/);
  const cycle = { loop: { repeat: "once", body: [] } };
  cycle.loop.body.push(cycle);
  assert.throws(() => Runtime.create({ version: 1, statements: [cycle] }), /nested too deeply/);
  assert.throws(() => Runtime.create({ version: 1, statements: [] }), /there are no steps/);
  assert.throws(() => Runtime.restore('{"version":4}'), /format version 4/);
  assert.throws(() => parse(undefined), TypeError);
  assert.equal(runtime.handle("start", 0.9).ignored, null);
  const measure = (name, value) => runtime.handle({ metric: { name, value } }, 1).ignored;
  assert.throws(() => measure("hr", Number.NaN), /"NaN", expected f64/);
  assert.equal(measure("\ud83d", 0.1 + 0.2), null);
  assert.deepEqual(runtime.view().step.metrics, [{ name: "\ufffd", value: 0.1 + 0.2 }]);
});

test("a getter that throws or uses the run leaves it whole", () => {
  const runtime = create("(3) 5 Dips");
  const failure = new Error("the host's own");
  const fail = () => {
    throw failure;
  };
  const withGetter = (key, get, object = {}) =>
    Object.defineProperty(object, key, { get, enumerable: true });
  const calls = [
    () => runtime.handle(withGetter("report", fail), 1),
    () => runtime.handle({ report: { load: withGetter("unit", fail) } }, 1),
    () => runtime.handle(new Proxy({}, { ownKeys: fail }), 1),
    () => Runtime.create({ version: 1, statements: withGetter(0, fail, []) }),
  ];
  runtime.handle("start", 0);
  // An exception that unwinds through WebAssembly leaks its stack, and this many would use it up.
  for (let time = 0; time < 5000; time++)
    for (const call of calls) assert.throws(call, (error) => error === failure);
  const press = withGetter("next_for", () => runtime.view().step.number);
  assert.equal(runtime.handle(press, 1).ignored, null);
  assert.equal(runtime.view().step.number, 2);
  runtime.free();
});

test("a host takes as many events and as much history as it wants", () => {
  const script = "(20) :10 EMOM 5 Dips, 5 Rows";
  const sleep = (limits) => {
    const runtime = create(script);
    runtime.handle("start", 0);
    return [runtime.handle("tick", 1e6, limits), runtime];
  };
  const [{ events }, runtime] = sleep();
  for (const maxEvents of [0, 3]) {
    const omitted = events.length - maxEvents;
    const [outcome] = sleep({ maxEvents });
    assert.deepEqual(outcome, { ignored: null, events: events.slice(omitted), omitted });
  }
  assert.deepEqual(sleep({ maxEvents: events.length })[0], { ignored: null, events });

  const { steps, records } = runtime.history();
  assert.deepEqual([steps.length, records.length], [20, 20]);
  for (const range of [[], [5], [-3], [2, 4], [4, 2], [-99, -18], [18, 2 ** 40], [0, 0]]) {
    assert.deepEqual(runtime.steps(...range), steps.slice(...range));
    assert.deepEqual(runtime.records(...range), records.slice(...range));
  }
  const [whole] = runtime.scores();
  assert.deepEqual(runtime.scores({ maxSplits: 2 }), [
    { ...whole, splits: whole.splits.slice(-2) },
  ]);
  assert.throws(() => runtime.steps(Number.NaN), RangeError);
  assert.throws(() => runtime.handle("tick", 0, { maxEvents: -1 }), RangeError);
});

test("a run follows real time when the system clock is set", () => {
  const runtime = create("5:00 Plank");
  assert.equal(runtime.followClock(7_200_000, 0.5), false);
  runtime.handle("start", 7_200_000);
  assert.equal(runtime.followClock(3_660_000, 60_000.5), true);
  runtime.handle("tick", 3_660_000);
  assert.equal(runtime.view().clock, "4:00");
});

test("the version is read first, wherever a store has put it", () => {
  const sorted = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
  const released = ["ready", "running", "paused", "finished", "aborted"].map((it) => `v1/${it}`);
  for (const name of [...released, "v2/run", "v3/run"]) {
    const saved = JSON.parse(read(`tests/fixtures/${name}.json`));
    const again = Runtime.restore(JSON.stringify(saved, sorted)).save();
    assert.equal(again, Runtime.restore(JSON.stringify(saved)).save());
    assert.deepEqual(JSON.parse(again).inputs, saved.inputs);
  }
  assert.throws(() => Runtime.restore('{"inputs":{"new":[1]},"version":99}'), /format version 99/);
  const cycle = { statements: [], version: 1 };
  cycle.statements.push(cycle);
  assert.throws(() => Runtime.create(cycle), /nested too deeply/);
});

test("a freed run says so", () => {
  const runtime = create("5 Dips");
  runtime.free();
  runtime.free();
  assert.throws(() => runtime.view(), /has been freed/);
});

test("choices, typed loads, options and ranking come from the engine", () => {
  const { program } = parse("1 Snatch ?kg | 1 Clean ?kg");
  assert.deepEqual(choices(program), [["1 Snatch ?kg", "1 Clean ?kg"]]);
  assert.deepEqual(wodloop.parseLength("1/4 mile"), { amount: 0.25, unit: "mi" });
  const scores = ["200 lb", "92,5 kg"].map((load) => {
    const runtime = Runtime.create(program, { choices: [1] });
    runtime.handle("start", 0);
    runtime.handle({ report: { load: parseLoad(load) } }, 1);
    assert.deepEqual([runtime.options().choices, runtime.program()], [[1], program]);
    return runtime.scores()[0];
  });
  assert.deepEqual(
    scores.sort(rank).map(({ text }) => text),
    ["92.5kg", "200lb"],
  );
});

test("a run moves to a clock with another origin", () => {
  const runtime = create("5:00 Plank");
  runtime.handle("start", 1e12);
  const moved = Runtime.restoreAfter(runtime.save(), 500, 60_000);
  moved.handle("tick", 500);
  assert.equal(moved.view().clock, "4:00");
});

test("runs cross between the command line and the package", () => {
  const file = join(mkdtempSync(join(tmpdir(), "wodloop-")), "run.json");
  const seen = (runtime) => ({ ...runtime.history(), scores: runtime.scores() });
  const inputs = "start@0 next@10 metric:hr=150.25@12 load=42.5kg@15";
  const simulated = cli(
    "simulate",
    "-e",
    "2:00 AMRAP 5 Dips, 5 Cleans",
    "--do",
    inputs,
    "--save",
    file,
  );
  const runtime = Runtime.restore(readFileSync(file, "utf8"));
  assert.deepEqual(seen(runtime), simulated);

  runtime.handle("finish_round", 30_000);
  runtime.handle({ report: { reps: 2 } }, 200_000);
  writeFileSync(file, runtime.save());
  assert.deepEqual(cli("show", file), seen(runtime));
  assert.equal(Runtime.restore(read("tests/fixtures/run-v1.json")).status(), "aborted");
});

test("no declared type is `any`", () => {
  const files = ["dist", "generated"].flatMap((folder) =>
    readdirSync(new URL(`bindings/js/${folder}`, root)).map(
      (name) => `bindings/js/${folder}/${name}`,
    ),
  );
  const declarations = files
    .filter((name) => name.endsWith(".d.ts"))
    .map(read)
    .join("");
  assert.match(declarations, /export type View/);
  assert.doesNotMatch(declarations.replace(/\/\*[\s\S]*?\*\//g, ""), /\bany\b/);
});

test("the README's example runs", () => {
  const [, example] = read("bindings/js/README.md").match(/```js\n([\s\S]*?)```/);
  const options = { input: example, cwd: new URL("bindings/js/", root), encoding: "utf8" };
  assert.equal(execFileSync(process.execPath, ["--input-type=module"], options), "1+3\n");
});
