// Answers `wodloop conform` with the npm package, for any profile:
// `wodloop conform --profile all -- node examples/conform/npm.mjs`.
// An app would import from "wodloop", and put its own code between the inputs and the run.

import { createInterface } from "node:readline";
import { parse, Runtime } from "../../bindings/js/dist/node.js";

function reply({ script, options, inputs }) {
  const runtime = Runtime.create(parse(script).program, options);
  try {
    const events = [];
    const loops = inputs.map(({ input, at_ms }) => {
      events.push(...runtime.handle(input, at_ms).events);
      const states = runtime.view().blocks.flatMap((block) => block.loop_state ?? []);
      return states.map(({ index, position, rounds }) => [index, position, rounds]);
    });
    const { steps, records } = runtime.history();
    return { steps, loops, events, records, status: runtime.status(), scores: runtime.scores() };
  } finally {
    runtime.free();
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  try {
    console.log(JSON.stringify(reply(JSON.parse(line))));
  } catch (error) {
    console.log(JSON.stringify({ steps: [], error: String(error) }));
  }
}
