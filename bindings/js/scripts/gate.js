// The regression gate. It counts and does not time: the calls and loop turns inside the wasm, and
// its calls out to JavaScript. `npm run gate -- --update` sets each ceiling 2% above its figure.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import * as wodloop from "wodloop/init";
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
wodloop.initSync(readFileSync(counted));

const figures = { "gzipped bytes": gzipSync(readFileSync(wasm)).length };
for (const [name, prepare] of Object.entries(workloads)) {
  const { units, work } = prepare(wodloop);
  Object.assign(counts, { steps: 0, crossings: 0 });
  work();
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
  const holds = figure > 0 && figure <= ceilings[name];
  console.log(
    `${name}: ${figure}, ${holds ? "of at most" : "above its ceiling of"} ${ceilings[name]}`,
  );
  if (!holds) process.exitCode = 1;
}
