// One `next` across the boundary, events included, in a loop of 1000 rounds over two steps.
import { parse, Runtime } from "wodloop";

const PRESSES = 2000;
const { program } = parse("(1000) Pullups, Pushups");

function microsecondsPerNext() {
  const runtime = Runtime.create(program);
  runtime.handle("start", 0);
  const start = performance.now();
  for (let press = 1; press <= PRESSES; press++) runtime.handle("next", press * 1000);
  const taken = performance.now() - start;
  runtime.free();
  return (taken * 1000) / PRESSES;
}

const warm = Array.from({ length: 120 }, microsecondsPerNext).slice(20);
console.log(`next: ${warm.sort((a, b) => a - b)[50].toFixed(2)} µs, the median of 100 warm runs`);
