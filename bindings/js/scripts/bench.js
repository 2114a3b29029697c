// Times what a host does. Given the folder of another build of the package, it times both in turn.
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import * as wodloop from "wodloop";
import { workloads } from "./workloads.js";

const [other] = process.argv.slice(2);
const builds = [wodloop];
if (other) builds.push(await import(pathToFileURL(resolve(other, "dist/node.js"))));

function microseconds(prepare, build) {
  const { units, work } = prepare(build);
  const start = performance.now();
  work();
  return ((performance.now() - start) * 1000) / units;
}

for (const [name, prepare] of Object.entries(workloads)) {
  const runs = Array.from({ length: 120 }, () => builds.map((it) => microseconds(prepare, it)));
  const median = (build) => runs.map((run) => run[build]).sort((a, b) => a - b)[60];
  console.log(
    `${name}: ${builds.map((_, build) => `${median(build).toFixed(2)} µs`).join(", other ")}`,
  );
}
