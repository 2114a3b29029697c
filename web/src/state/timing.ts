// What time and presses do to the run.

import type { Input, Program, Question } from "wodloop/init";
import { stayAwake } from "../device/awake";
import { type Beep, hasDrifted, schedule } from "../device/beeper";
import { uptime } from "../device/clock";
import { optionsFor } from "./athlete";
import { DOUBLE_TAP_MS, goTo } from "./navigation";
import { Run } from "./run";
import { change, state } from "./store";

/** A press this soon after a bell was meant for what came before it. */
const LATE_MS = 1000;
/** Nobody has finished anything this soon after the start, so such a press was meant to start it. */
const AFTER_THE_START_MS = 3000;
const MOST_BEEPS = 256;
/** After the last bell, athletes finish the rep that they are on before they reach for the screen. */
const AFTER_THE_END_MS = 1500;

/** The run whose beeps are scheduled, and when half of them will have sounded. */
let beeping: { run: Run | null; until: number } = { run: null, until: 0 };

export function begin(program: Program, hasTimer: boolean): void {
  goTo(Run.create(program, optionsFor(program, state.athlete), state.day.script, hasTimer));
  tick();
}

/** Brings the run up to date. */
export function tick(): void {
  const { run } = state;
  if (run?.entry.over) {
    if (run.catchUp()) change();
  } else if (run) {
    // The start is stamped with its own time, in case the tab slept through it.
    const late = uptime() - state.startsAt;
    const step = run.view.step?.number;
    const starts = run.view.status === "ready" && late >= 0;
    if (starts) send(run, "start", late);
    send(run, "tick");
    if (run.view.step?.number !== step)
      change({ lateUntil: uptime() + Math.max(LATE_MS, starts ? AFTER_THE_START_MS - late : 0) });
  }
  const timed = run?.entry.over === false ? run : null;
  stayAwake(timed !== null);
  if (timed !== beeping.run || (timed && (hasDrifted() || Date.now() >= beeping.until)))
    scheduleBeeps();
}

/** Sends the press of a button. One that `movesOn` is dropped if the clock has only just done so. */
export function press(input: Input, movesOn: boolean): void {
  const { run } = state;
  if (run === null || (movesOn && uptime() < state.lateUntil)) return;
  change({ deafUntil: uptime() + DOUBLE_TAP_MS });
  send(run, input);
  // The lead-in would have sounded this.
  if (input === "start") scheduleBeeps([{ host_time: Date.now(), kind: "work" }]);
}

function send(run: Run, input: Input, ago: number = 0): void {
  if (run.send(input, ago)) scheduleBeeps();
  if (!run.entry.over) {
    change();
    return;
  }
  change({ isEnding: false, deafUntil: uptime() + AFTER_THE_END_MS });
  // Without this, a browser may clear the logbook to make room.
  void navigator.storage?.persist?.();
}

/** Throws a `ScoreError` if the engine refuses it. */
export function answer(question: Question, text: string): void {
  state.run?.answer(question, text);
  change();
}

export function reopen(): void {
  state.run?.reopen();
  scheduleBeeps();
  change({ deafUntil: uptime() + DOUBLE_TAP_MS });
}

export function goBackTo(finish: number): void {
  state.run?.goBackTo(finish);
  change({ deafUntil: uptime() + DOUBLE_TAP_MS });
}

function scheduleBeeps(first: Beep[] = []): void {
  const run = state.run?.entry.over === false ? state.run : null;
  const beeps = run?.view.status === "ready" ? leadIn() : (run?.runtime.cues(MOST_BEEPS) ?? []);
  beeping = { run, until: beeps[MOST_BEEPS / 2]?.host_time ?? Number.POSITIVE_INFINITY };
  schedule([...first, ...beeps]);
}

function leadIn(): Beep[] {
  const start = Date.now() + state.startsAt - uptime();
  const beep = (left: number): Beep => ({
    host_time: start - left * 1000,
    kind: left ? "countdown" : "work",
  });
  return [3, 2, 1, 0].map(beep).filter((it) => it.host_time > Date.now());
}
