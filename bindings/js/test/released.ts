// Values that a host of the first release could write out. `npm test` only compiles this.
import { type AllOptions, type Parsed, parse, Runtime, rank, type Score } from "wodloop";

const { program, warnings } = parse("5 Dips");
const parsed: Parsed = { program, warnings };
const options: AllOptions = { division: null, choices: [], use_new_loop_behavior: true };
const kept: Score = {
  kind: "time",
  text: "0:01",
  finished: true,
  capped: false,
  reps: 5,
  start_ms: 0,
  time_ms: 1000,
  rounds: null,
  extra_reps: null,
  intervals: null,
  lowest: null,
  load: null,
  splits: [],
};
const scores = Runtime.create(parsed.program, options).scores();
scores.push(kept);
scores.concat(kept).sort(rank);
