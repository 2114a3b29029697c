// Names the functions of a wasm file so that `wasm-opt --reorder-functions-by-name` puts like ones
// side by side, where gzip finds their repeats. The file must have no names yet.
import { appendFileSync, readFileSync } from "node:fs";

/** How many bytes in a row count as a repeat. */
const RUN = 6;
/** How many bytes back a repeat is looked for. gzip sees 32 KB, and codes near ones in fewer bits. */
const WINDOW = 24_000;
const [CUSTOM_SECTION, CODE_SECTION, FUNCTION_NAMES] = [0, 10, 1];

/** The code of each function that the module defines. */
function bodiesOf(wasm) {
  let offset = 8;
  function number() {
    const byte = wasm[offset++];
    return byte < 128 ? byte : byte - 128 + 128 * number();
  }
  function sized() {
    const length = number();
    offset += length;
    return wasm.subarray(offset - length, offset);
  }
  while (wasm[offset++] !== CODE_SECTION) sized();
  number();
  return Array.from({ length: number() }, sized);
}

/** Gives each function the runs of bytes that it shares with others. A rarer run weighs more. */
function findRuns(functions) {
  const runs = new Map();
  for (const owner of functions) {
    for (let start = 0; start + RUN <= owner.body.length; start++) {
      const key = owner.body.readUIntLE(start, RUN);
      runs.set(key, (runs.get(key) ?? new Set()).add(owner));
    }
  }
  for (const owners of runs.values()) {
    if (owners.size === 1) continue;
    const run = { owners, weight: owners.size ** -0.5, copiesInWindow: 0 };
    for (const owner of owners) {
      owner.runs.push(run);
      owner.weight += run.weight;
    }
  }
}

/** Counts a function into the window, with a `change` of 1, or out of it, with -1. */
function count({ runs }, change) {
  for (const run of runs) {
    const wasInWindow = run.copiesInWindow > 0;
    run.copiesInWindow += change;
    if (wasInWindow === run.copiesInWindow > 0) continue;
    for (const owner of run.owners) owner.weightInWindow += change * run.weight;
  }
}

/** The functions in an order where each is the one most like those just before it. */
function ordered(functions) {
  const likeness = (it) => it.weightInWindow / it.weight;
  const [left, order, window] = [[...functions], [], []];
  let windowBytes = 0;
  while (left.length > 0) {
    const next = left.reduce((best, it) => (likeness(it) > likeness(best) ? it : best));
    left.splice(left.indexOf(next), 1);
    order.push(next);
    window.push(next);
    count(next, 1);
    windowBytes += next.body.length;
    while (windowBytes - window[0].body.length > WINDOW) {
      windowBytes -= window[0].body.length;
      count(window.shift(), -1);
    }
  }
  return order;
}

/** The section that gives `names` to the functions from index `first` on. */
function nameSection(names, first) {
  const number = (it) => (it < 128 ? [it] : [128 + (it % 128), ...number(it >> 7)]);
  const sized = (bytes) => [...number(bytes.length), ...bytes];
  const text = (it) => sized(Buffer.from(it));
  const entries = names.flatMap((name, index) => [...number(first + index), ...text(name)]);
  const list = sized([...number(names.length), ...entries]);
  return Buffer.from([CUSTOM_SECTION, ...sized([...text("name"), FUNCTION_NAMES, ...list])]);
}

const file = process.argv[2];
const wasm = readFileSync(file);
const imports = WebAssembly.Module.imports(new WebAssembly.Module(wasm));
const functions = bodiesOf(wasm).map((body) => ({ body, runs: [], weight: 1, weightInWindow: 0 }));
findRuns(functions);
const order = ordered(functions);
const names = functions.map((it) => `f${String(order.indexOf(it)).padStart(6, "0")}`);
appendFileSync(file, nameSection(names, imports.filter((it) => it.kind === "function").length));
