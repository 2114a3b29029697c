// JavaScript's driver for benches/interfaces/table.py.
import { readFileSync } from "node:fs";
import { format, parse, places, plan, Runtime, score } from "wodloop";
import { runToFit } from "wodloop/fit";

const [START, PACE] = [1_800_000_000_000, 20_000];

for (const size of ["small", "large"]) {
  const report = (feature, work, units = 1) => {
    let [best, tries] = [Number.POSITIVE_INFINITY, 0];
    for (const begun = performance.now(); tries < 3 || performance.now() - begun < 500; tries++) {
      const start = performance.now();
      work();
      best = Math.min(best, performance.now() - start);
    }
    console.log(size, feature, (best * 1000) / units);
  };
  const read = (kind) => readFileSync(`${process.env.INPUTS}/${size}.${kind}`, "utf8");
  const [text, typed] = [read("wod"), read("scores").split("\n")];
  const { program } = parse(text);
  const run = Runtime.create(program);
  let presses = 0;
  while (run.status() !== "finished") run.handle("next", START + presses++ * PACE);
  const play = (send) => () => {
    const own = Runtime.create(program);
    for (let number = 0; number < presses; number++) send(own, number, START + number * PACE);
    own.free();
  };
  const [saved, scores] = [run.save(), typed.map((it) => score(program, it).score)];

  report("parse", () => parse(text));
  report("print", () => format(program));
  report("plan", () => plan(program));
  report(
    "press",
    play((it, _, now) => it.handle("next", now)),
    presses,
  );
  report(
    "screen",
    play((it, _, now) => [it.handle("next", now), it.view(), it.board()]),
    presses,
  );
  report("questions", () => run.questions());
  report("scores", () => run.scores());
  report("typed", () => score(program, typed[0]));
  report("places", () => places(scores));
  report("history", () => run.history());
  report("save", () => run.save());
  report("restore", () => Runtime.restore(saved).free());
  report(
    "merge",
    play((it, id, now) => it.merge({ id, at_ms: now, input: "next" }, now)),
    presses,
  );
  report("export", () => runToFit(run.save()));
}
