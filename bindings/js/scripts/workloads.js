// What the benchmark times and the gate counts. Each gives its work, and how many units that has.
import { readFileSync } from "node:fs";

const FRAN = "(21-15-9) Thrusters 95lb, Pullups";
const CLASSICS = ["annie", "barbara", "chelsea", "cindy", "diane", "fran", "grace", "helen"].map(
  (name) =>
    readFileSync(new URL(`../../../examples/workouts/${name}.wod`, import.meta.url), "utf8"),
);

function repeated(units, work) {
  return {
    units,
    work() {
      for (let unit = 1; unit <= units; unit++) work(unit);
    },
  };
}

function started({ parse, Runtime }) {
  const runtime = Runtime.create(parse("(1000) Thrusters 95lb, Pullups").program);
  runtime.handle("start", 0);
  return runtime;
}

function press(runtime, input, number) {
  const { ignored } = runtime.handle(input, number * 1000);
  if (ignored !== null) throw new Error(`press ${number} was ignored: ${ignored}`);
}

export const workloads = {
  next(wodloop) {
    const runtime = started(wodloop);
    return repeated(2000, (number) => press(runtime, "next", number));
  },
  next_for(wodloop) {
    const runtime = started(wodloop);
    return repeated(2000, (number) => press(runtime, { next_for: number }, number));
  },
  view(wodloop) {
    const runtime = started(wodloop);
    return repeated(50, () => runtime.view());
  },
  redraw(wodloop) {
    const runtime = started(wodloop);
    return repeated(200, (number) => {
      press(runtime, "next", number);
      // A build that has no frame needs the view for its clocks.
      return [runtime.frame?.() ?? runtime.view(), runtime.board()];
    });
  },
  rank({ parse, score, rank }) {
    const fran = parse(FRAN);
    const times = Array.from(
      { length: 200 },
      (_, at) => `${3 + (at % 7)}:${10 + ((at * 13) % 50)}`,
    );
    const scores = times.map((it) => score(fran, it).score);
    return { units: scores.length, work: () => scores.sort(rank) };
  },
  parse: ({ parse }) => repeated(40, (unit) => parse(CLASSICS[unit % CLASSICS.length])),
  format({ parse, format }) {
    const programs = CLASSICS.map((it) => parse(it).program);
    return repeated(40, (unit) => format(programs[unit % programs.length]));
  },
  fran: ({ parse, Runtime }) =>
    repeated(20, () => {
      const runtime = Runtime.create(parse(FRAN).program);
      for (let number = 0; number < 7; number++) press(runtime, "next", number);
      runtime.scores();
      runtime.free();
    }),
};
