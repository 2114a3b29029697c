import assert from "node:assert/strict";
import { test } from "node:test";
import { parse, parseLength, Runtime } from "wodloop";
import { runToFit, workoutToFit } from "wodloop/fit";

const NOW = 1_800_000_000_000;
const codes = ({ warnings }) => warnings.map(({ code }) => code);
const has = ({ bytes }, text) => Buffer.from(bytes).includes(text);

test("a workout is written with its options and settings", () => {
  const { program } = parse("5 rounds, 12:00 cap: 15 thrusters 95/65lb");
  const file = workoutToFit(program, { division: "women" }, { name: "Monday" });
  assert.ok(file.bytes instanceof Uint8Array);
  assert.deepEqual(
    [".FIT", "Monday", "65lb", "95lb"].map((it) => has(file, it)),
    [true, true, true, false],
  );
  assert.deepEqual(codes(file), ["cap"]);
});

test("a swim warns until it is given a pool", () => {
  const { program } = parse("8 x 100yd freestyle on 1:45");
  assert.deepEqual(codes(workoutToFit(program)), ["pool"]);
  assert.deepEqual(codes(workoutToFit(program, {}, { pool_length: parseLength("25yd") })), []);
});

test("a run is written with its typed time", () => {
  const runtime = Runtime.create(parse("5k run").program);
  assert.throws(() => runToFit(runtime.save()), /has not started/);
  runtime.handle("start", NOW);
  runtime.handle("next", NOW + 5000);
  runtime.enterScore("22:10");
  const milliseconds = Buffer.from(new Uint32Array([1_330_000]).buffer);
  assert.ok(has(runToFit(runtime.save()), milliseconds));
});

test("bad arguments throw", () => {
  const { program } = parse("5 dips");
  assert.throws(() => workoutToFit(program, {}, { pool: 25 }), /unknown field `pool`/);
  assert.throws(() => runToFit("{"), /cut short/);
});
