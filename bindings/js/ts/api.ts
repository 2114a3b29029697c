import type {
  AllOptions,
  Board,
  Controls,
  Cue,
  Frame,
  Ignored,
  Input,
  LengthUnit,
  Lift,
  LoadUnit,
  Measure,
  Plan,
  Program,
  Question,
  RoundRecord,
  RunEvent,
  Score,
  Section,
  SharedInput,
  Status,
  Step,
  TimerSpan,
  Total,
  TypedScore,
  View,
} from "../generated/types.js";
import type { Engine } from "../generated/wodloop.js";
import { atMost, bounds, meantStep, nameOrNumber, string, whole } from "./checks.js";
import { found, IncomparableError, ScoreError } from "./errors.js";
import { Events } from "./events.js";
import { pack, packProgram, packSaved, ranked } from "./incoming.js";
import { type Parsed, programsOf } from "./scripts.js";
import { wasm } from "./wasm.js";

export type * from "../generated/types.js";
export type { Path } from "./edit.js";
export { insert, remove, replace, span, statement, swap } from "./edit.js";
export { IncomparableError, NotFoundError, ParseError, ScoreError } from "./errors.js";
export { parseJson } from "./json.js";
export { rank } from "./rank.js";
export type { Parsed, ParsedDay, ParsedLevel, ParseSettings } from "./scripts.js";
export {
  applyFix,
  day,
  format,
  highlight,
  level,
  parse,
  parseStrict,
  warnings,
} from "./scripts.js";
export { knownMovements, lookUp, parseWith } from "./vocabulary.js";

/** Settings that are fixed when a run is created. */
export type Options = Partial<AllOptions>;
export type Load = Measure<LoadUnit>;
export type Length = Measure<LengthUnit>;

/** What came of an input. */
export interface Outcome {
  /** Why it changed nothing, or null if it applied. */
  ignored: Ignored | null;
  /** What happened, deadlines that were due included. */
  events: RunEvent[];
  /** How many earlier events were left out. It is only there if `maxEvents` left some out. */
  omitted?: number;
}

/** The steps and records of a run so far. */
export interface History {
  steps: Step[];
  records: RoundRecord[];
}

const BATCH = 64;

function throwIfAny(refusal: ScoreError | null): void {
  if (refusal !== null) throw new ScoreError(refusal.code, refusal.message, refusal.help);
}

function accepted(read: unknown): TypedScore {
  const [typed, refusal] = read as [TypedScore, ScoreError | null];
  throwIfAny(refusal);
  return typed;
}

/** Reads a range a batch at a time, as the engine's memory would grow to hold it all, and never shrink. */
function inBatches<T>(
  [start, end]: [number, number],
  read: (from: number, to: number) => T[],
): T[] {
  const all: T[] = [];
  for (let from = start; from < end; from += BATCH)
    all.push(...read(from, Math.min(from + BATCH, end)));
  return all;
}

function partNumber(part: number | undefined): number | undefined {
  return part === undefined ? undefined : whole(part, "the part");
}

/** The sections of a class in order, of which there is at least one. */
export function sections(program: Program): Section[] {
  return wasm().sections(packProgram(program)) as Section[];
}

/** One section as a program of its own. It is named, and refused, as a {@link level} is. */
export function section(program: Program, name: string | number): Program {
  return found(wasm().section(packProgram(program), nameOrNumber(name, "the section")));
}

/** What a run with `options` asks for, in words that a coach can check at a glance. */
export function plan(program: Program, options: Options = {}): Plan {
  return wasm().plan(packProgram(program), pack(options)) as Plan;
}

/** The {@link plan} as indented text, as a whiteboard would show it. */
export function planText(program: Program, options: Options = {}): string {
  return wasm().plan_text(packProgram(program), pack(options));
}

/** The options of each choice as text, in the order that `Options.choices` picks from them. */
export function choices(program: Program): string[][] {
  return wasm().choices(packProgram(program)) as string[][];
}

/**
 * Reads a score as an athlete types it, such as `8:42 Rx` or `12+7`, or throws a {@link ScoreError}.
 *
 * `part` counts from 1, and may be left out where only one is scored. Given all that `parse`
 * returned, it goes by the level that the text names.
 */
export function score(
  workout: Parsed | Program,
  text: string,
  { part, options = {} }: { part?: number; options?: Options } = {},
): TypedScore {
  const programs = packProgram(programsOf(workout));
  const typed = string(text, "the score");
  return accepted(wasm().score(programs, partNumber(part), typed, pack(options)));
}

/** The place of each score, from 1. Equal scores share one. Throws an {@link IncomparableError}. */
export function places(scores: Score[]): number[] {
  const read: unknown = wasm().places(pack(scores.map((it) => ranked(it))));
  const [places, clash] = read as [number[], [string, number, number] | null];
  if (clash !== null) throw new IncomparableError(...clash);
  return places;
}

/** The heaviest set among `scores` for each lift and count of reps, such as a five-rep best. */
export function bestLifts(scores: Score[]): Lift[] {
  return wasm().best_lifts(pack(scores.map((it) => ranked(it, it.lifts)))) as Lift[];
}

/** Whether two programs prescribe the same work, however each was written. */
export function hasSameWork(first: Program, second: Program): boolean {
  return wasm().has_same_work(packProgram(first), packProgram(second));
}

/** A key for each score of a run, which scores of the same work share. Do not store one. */
export function workKeys(program: Program, options: Options = {}): string[] {
  return wasm().work_keys(packProgram(program), pack(options)) as string[];
}

/** Reads a load as an athlete types it, such as `225 lb`. */
export function parseLoad(text: string): Load {
  return wasm().parse_load(string(text, "the load")) as Load;
}

/** Reads a distance as an athlete types it, such as `400m`. */
export function parseLength(text: string): Length {
  return wasm().parse_length(string(text, "the length")) as Length;
}

/** A load as text, such as `225lb`. */
export function formatLoad(load: Load): string {
  return wasm().format_load(pack(load));
}

/** A distance as text, such as `400m`. */
export function formatLength(length: Length): string {
  return wasm().format_length(pack(length));
}

/**
 * One run of a program. It reads no clock: each input comes with the host's time in milliseconds.
 *
 * It lives in WebAssembly memory. `free` releases that at once, and the garbage collector in time.
 */
export class Runtime {
  #engine: Engine | null;

  private constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** A run that is ready to start. Throws if the program or options are invalid. */
  static create(program: Program, options: Options = {}): Runtime {
    return new Runtime(new (wasm().Engine)(packProgram(program), pack(options)));
  }

  /** The run that `save` returned, for a host that gives Unix time. Throws if it is damaged. */
  static restore(saved: string): Runtime {
    return new Runtime(wasm().Engine.restore(packSaved(saved)));
  }

  /** Restores onto a clock with a new origin, which reads `now` after `away` without an input. */
  static restoreAfter(saved: string, now: number, away: number): Runtime {
    return new Runtime(
      wasm().Engine.restore_after(packSaved(saved), whole(now, "now"), whole(away, "away")),
    );
  }

  get #live(): Engine {
    if (this.#engine === null) throw new Error("this runtime has been freed");
    return this.#engine;
  }

  /**
   * Keeps a run on Unix time true to the time that really passes. Call it before each input.
   *
   * `uptime` is from a clock that nobody sets and that counts sleep. If the system clock has been
   * set, the run's host times move with it, and the answer is true: save and schedule cues again.
   */
  followClock(unixTime: number, uptime: number): boolean {
    return this.#live.follow_clock(whole(unixTime, "the time"), whole(uptime, "the uptime"));
  }

  /**
   * Fires each deadline that is due by `now`, and then applies `input`.
   *
   * A long sleep can make millions of events. With `maxEvents`, only so many of the latest come.
   */
  handle(input: Input, now: number, limits?: { maxEvents?: number }): Outcome {
    const [time, most] = [whole(now, "the time"), atMost(limits?.maxEvents, "maxEvents")];
    const [engine, sink, step] = [this.#live, new Events(), meantStep(input)];
    // A timer sends these all the time, so they cross with no text to read.
    const ignored = (
      input === "tick"
        ? engine.tick(time, most, sink)
        : input === "next" || step !== undefined
          ? engine.next(step, time, most, sink)
          : engine.handle(pack(input), time, most, sink)
    ) as Ignored | null;
    const { list: events, omitted } = sink;
    return omitted > 0 ? { ignored, events, omitted } : { ignored, events };
  }

  /**
   * Puts an input from any device, this one too, in its place by its own time, and then brings the
   * run up to `now`. Devices that have merged the same inputs show the same run.
   *
   * An input that does not apply is kept, as an earlier one may yet come.
   */
  merge(shared: SharedInput, now: number, limits?: { maxEvents?: number }): Outcome {
    const [id, at] = [whole(shared.id, "the id"), whole(shared.at_ms, "at_ms")];
    const [time, most] = [whole(now, "the time"), atMost(limits?.maxEvents, "maxEvents")];
    const sink = new Events();
    const ignored = this.#live.merge(
      id,
      at,
      pack(shared.input),
      time,
      most,
      sink,
    ) as Ignored | null;
    const { list: events, omitted } = sink;
    return omitted > 0 ? { ignored, events, omitted } : { ignored, events };
  }

  /** Where the run stands. */
  status(): Status {
    return this.#live.status() as Status;
  }

  /** The clocks and the round, for a screen that redraws often. It is much quicker than {@link view}. */
  frame(): Frame {
    return this.#live.frame() as Frame;
  }

  /** The open step, the step to come and each loop, as of the latest input. */
  view(): View {
    return this.#live.view() as View;
  }

  /** The whole round in plain words, the press that suits it, and what to ask about it now. */
  board(): Board {
    return this.#live.board() as Board;
  }

  /** What to write on the big button and on undo. Read it after each press, and once a second. */
  controls(): Controls {
    return this.#live.controls() as Controls;
  }

  /** What to ask beside the scores. Show the `optional` ones only on request. */
  questions(): Question[] {
    return this.#live.questions() as Question[];
  }

  /** Answers a question, or with blank text takes the answer back. Throws a {@link ScoreError}. */
  answer(question: Question, text: string): void {
    throwIfAny(this.#live.answer(pack(question), string(text, "the answer")) as ScoreError | null);
  }

  /** Takes back a press that has just ended the run, and says whether it did. */
  reopen(now: number): boolean {
    return this.#live.reopen(whole(now, "the time"));
  }

  /** Whether `reopen` would apply. Once a run is over, offer that in the place of `undo`. */
  canReopen(now: number): boolean {
    return this.#live.can_reopen(whole(now, "the time"));
  }

  /** When to call `handle` again, or null while nothing counts down. */
  nextDeadline(): number | null {
    return this.#live.next_deadline() ?? null;
  }

  /** The next cues if nobody presses, at most `limit` of them, each with words to speak. */
  cues(limit: number = 256): Cue[] {
    return this.#live.cues(whole(limit, "the limit")) as Cue[];
  }

  /** All the steps and records so far. For a long run, ask `steps` and `records` for a range. */
  history(): History {
    return { steps: this.steps(), records: this.records() };
  }

  /** The steps in a range, as `Array.slice` counts it: `steps(-10)` is the latest ten. */
  steps(start?: number, end?: number): Step[] {
    const engine = this.#live;
    return inBatches(bounds(start, end, engine.step_count()), (from, to) => engine.steps(from, to));
  }

  /** The rounds and intervals in a range, as `Array.slice` counts it. */
  records(start?: number, end?: number): RoundRecord[] {
    const engine = this.#live;
    return inBatches(bounds(start, end, engine.record_count()), (from, to) =>
      engine.records(from, to),
    );
  }

  /** The stretches of host time in which the workout clock has run. Pauses lie between them. */
  spans(): TimerSpan[] {
    return this.#live.spans() as TimerSpan[];
  }

  /** A score for each part, as things stand. With `maxSplits`, each has only its latest splits. */
  scores(limits?: { maxSplits?: number }): Score[] {
    return this.#live.scores(atMost(limits?.maxSplits, "maxSplits")) as Score[];
  }

  /** The {@link workKeys} of its scores, by the parts that a restored run was saved with. */
  workKeys(): string[] {
    return this.#live.work_keys() as string[];
  }

  /** The work done so far, by movement. */
  totals(): Total[] {
    return this.#live.totals() as Total[];
  }

  /** Gives a part a typed {@link score}, which overrides its presses and is saved with the run. */
  enterScore(text: string, part?: number): TypedScore {
    return accepted(this.#live.enter_score(partNumber(part), string(text, "the score")));
  }

  /** Takes back the typed score of a part, and says whether it had one. */
  clearScore(part?: number): boolean {
    return this.#live.clear_score(partNumber(part));
  }

  /** What is being run. */
  program(): Program {
    return this.#live.program() as Program;
  }

  /** What it was created with. */
  options(): AllOptions {
    return this.#live.options() as AllOptions;
  }

  /** The whole run as JSON text, in the format that the command line saves. */
  save(): string {
    return JSON.stringify(this.#live.save());
  }

  /** Releases its memory. Any later call but `free` throws. */
  free(): void {
    const engine = this.#engine;
    this.#engine = null;
    engine?.free();
  }
}
