// The regression gate. It counts and does not time: the calls and loop turns inside the wasm, its
// calls out, and the blocks that the package's own JavaScript runs.
// It runs with `--no-opt`, as a call that the optimiser has inlined is not counted.
// `npm run gate -- --update` sets each ceiling 2% above its figure.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { Session } from "node:inspector/promises";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { workloads } from "./workloads.js";

const path = (name) => fileURLToPath(new URL(name, import.meta.url));
const [wasm, counted] = [path("../generated/wodloop_bg.wasm"), path("../target/counted.wasm")];
execFileSync("wasm-opt", ["--log-execution", wasm, "-o", counted]);

const counts = { steps: 0, crossings: 0 };
const { Instance } = WebAssembly;
WebAssembly.Instance = class extends Instance {
  constructor(module, imports) {
    for (const functions of Object.values(imports)) {
      for (const [name, call] of Object.entries(functions))
        functions[name] = (...values) => {
          counts.crossings++;
          return call(...values);
        };
      functions.log_execution = () => counts.steps++;
    }
    super(module, imports);
  }
};
// Only what is loaded after this is counted by the block.
const session = new Session();
session.connect();
await session.post("Profiler.enable");
await session.post("Profiler.startPreciseCoverage", { callCount: true, detailed: true });
const wodloop = await import("wodloop/init");
wodloop.initSync(readFileSync(counted));

/** How many have run since the last call. */
async function takeBlocks() {
  const { result } = await session.post("Profiler.takePreciseCoverage");
  const own = result.filter(({ url }) => url.startsWith(new URL("../dist", import.meta.url)));
  const ranges = own.flatMap((it) => it.functions).flatMap((it) => it.ranges);
  return ranges.reduce((sum, { count }) => sum + count, 0);
}

const gzipped = (file) => gzipSync(readFileSync(file)).length;
const core = path("../core/generated/wodloop_bg.wasm");
const figures = {
  "gzipped bytes": gzipped(wasm),
  "gzipped bytes of the core": gzipped(core),
  "gzipped bytes of the translator": gzipped(path("../translate/generated/wodloop_bg.wasm")),
  "gzipped bytes of the FIT export": gzipped(path("../fit/generated/wodloop_bg.wasm")),
};
for (const [name, prepare] of Object.entries(workloads)) {
  const { units, work } = prepare(wodloop);
  await takeBlocks();
  Object.assign(counts, { steps: 0, crossings: 0 });
  work();
  counts.blocks = await takeBlocks();
  for (const [kind, count] of Object.entries(counts))
    figures[`${name} ${kind}`] = Math.ceil(count / units);
}

const file = path("ceilings.json");
if (process.argv.includes("--update")) {
  const raised = Object.entries(figures).map(([name, it]) => [name, Math.floor(it * 1.02)]);
  writeFileSync(file, `${JSON.stringify(Object.fromEntries(raised), null, 2)}\n`);
}
const ceilings = JSON.parse(readFileSync(file, "utf8"));
for (const [name, figure] of Object.entries(figures)) {
  // A count that has fallen to nothing is more likely a broken counter than a gain.
  const holds = figure <= ceilings[name] && (figure > 0 || ceilings[name] === 0);
  console.log(
    `${name}: ${figure}, ${holds ? "of at most" : "above its ceiling of"} ${ceilings[name]}`,
  );
  if (!holds) process.exitCode = 1;
}
