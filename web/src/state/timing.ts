// What time and presses do to the run.

import type { Input, Options, Program, Question } from "wodloop/init";
import { stayAwake } from "../device/awake";
import { countAsSleep, uptime } from "../device/clock";
import { minutes } from "../words";
import { textOf } from "./day";
import { DOUBLE_TAP_MS, goTo } from "./navigation";
import { Run } from "./run";
import { keepSounding, scheduleSounds, speak } from "./sounds";
import { change, notify, notifyBriefly, state } from "./store";

/** A press this soon after a bell, or after another, was meant for what came before it. */
const LATE_MS = 1000;
/** A press this soon after another has changed the big button was meant for the old one. */
const ECHO_MS = 1500;
/** Nobody has finished anything this soon after the start, or after work that broke in. */
const AFTER_THE_START_MS = 3000;
/** After the last bell, athletes finish the rep that they are on before they reach for the screen. */
const AFTER_THE_END_MS = 1500;

/** Whether the run on the screen could be reopened at the latest frame. */
let couldReopen = false;

export function begin(program: Program, options: Options, hasTimer: boolean): void {
  goTo(Run.create(program, options, textOf(state.day), hasTimer));
  tick();
}

/** Brings the run up to date. */
export function tick(): void {
  const { run } = state;
  if (run?.entry.over) {
    const canReopen = run.runtime.canReopen(Date.now());
    if (run.catchUp() || canReopen !== couldReopen) change();
    couldReopen = canReopen;
  } else if (run) {
    // The start is stamped with its own time, in case the tab slept through it.
    const late = uptime() - state.startsAt;
    const [step, { part }] = [run.view.step?.number, run.controls];
    const starts = run.isInLeadIn && late >= 0;
    if (starts) send(run, "start", late);
    send(run, "tick");
    // The question was about the part that has now ended.
    if (state.dialog === "skip" && run.controls.part !== part) change({ dialog: null });
    if (run.view.step?.number !== step)
      holdPresses(Math.max(LATE_MS, starts ? AFTER_THE_START_MS - late : 0));
  }
  stayAwake(run?.entry.over === false);
  keepSounding();
}

/** Sends the press of a button, unless it moves the run on and that has only just moved. */
export function press(input: Input): void {
  const { run } = state;
  const name = typeof input === "string" ? input : Object.keys(input)[0];
  const movesOn = ["next_for", "finish_round", "finish_part", "skip_part"].includes(name ?? "");
  if (run === null || (movesOn && uptime() < state.lateUntil)) return;
  if (name === "note_finish" && run.view.elapsed_ms < AFTER_THE_START_MS) return;

  const [{ controls, view }, answers] = [run, name === "undo" ? answersOf(run) : []];
  change({ dialog: null, deafUntil: uptime() + deafnessAfter(name, run) });
  send(run, input);
  if (view.step?.interrupt && !run.view.step?.interrupt) holdPresses(AFTER_THE_START_MS);
  else if (run.controls.press !== controls.press || run.controls.part !== controls.part)
    holdPresses(ECHO_MS);
  else if (movesOn) holdPresses(LATE_MS);
  // A start by a press has the beep that would have ended the lead-in.
  if (input === "start") scheduleSounds([{ host_time: Date.now(), kind: "work" }]);

  const kept = answers.length > 0 ? answersOf(run) : [];
  const dropped = answers.filter((it) => !kept.includes(it));
  if (dropped.length > 0) notify(`Undo also took back ${dropped.join(", and ")}.`);
}

/** How long every tap is dropped after the press with this `name`. */
function deafnessAfter(name: string | undefined, { isClass }: Run): number {
  // Two athletes may finish together, and more time is given in steps.
  if (name === "note_finish" || name === "extend") return 0;
  // A second tap would take back another press, or on a wall note a finisher.
  return name === "undo" || (isClass && name === "resume") ? LATE_MS : DOUBLE_TAP_MS;
}

/** What the athlete has typed for the steps so far, in words. */
function answersOf({ runtime }: Run): string[] {
  const answered = runtime
    .questions()
    .filter(({ step, answer }) => step !== null && answer !== null);
  return answered.map(({ text, answer }) => `the ${answer} of “${text}”`);
}

function holdPresses(length: number): void {
  change({ lateUntil: Math.max(state.lateUntil, uptime() + length) });
}

function send(run: Run, input: Input, ago: number = 0): void {
  const first = run.board.next;
  if (run.send(input, ago)) scheduleSounds();
  if (input === "start" && first !== null && ago < LATE_MS) speak(`Go. ${first}`);
  if (!run.entry.over) {
    change();
    return;
  }
  change({ dialog: null, deafUntil: uptime() + AFTER_THE_END_MS });
  keepLogbook();
}

/** Asks the browser not to clear the logbook when it needs room. */
function keepLogbook(): void {
  void navigator.storage?.persist?.();
}

/** Tells of a `jump` of the system clock that was not counted, which may have been sleep. */
export function offerToCount(jump: number): void {
  if (state.run?.view.status !== "running" || jump < 1000) return;
  const run = (): void => {
    change({ notice: null });
    if (state.run?.view.status === "paused") {
      notify("The clock is paused. Resume, and then count it.", { label: "Count it", run });
    } else if (state.run?.isLive) {
      countAsSleep(jump);
      tick();
    } else {
      notify(`The workout is over, so add the ${minutes(jump)} under “Correct it”.`);
    }
  };
  const text = `${minutes(jump)} was not counted. Did this device sleep, or was its clock set?`;
  notify(text, { label: "Count it", run });
}

/** Throws a `ScoreError` if the engine refuses it. */
export function answer(question: Question, text: string): void {
  state.run?.answer(question, text);
  change();
}

export function saveTyped(): void {
  state.run?.saveTyped();
  keepLogbook();
  if (state.notice === null) notifyBriefly("Saved in the logbook.");
  change();
}

export function reopen(): void {
  state.run?.reopen();
  scheduleSounds();
  holdPresses(ECHO_MS);
  change({ deafUntil: uptime() + DOUBLE_TAP_MS });
}

export function goBackTo(result: number): void {
  state.run?.goBackTo(result);
  change({ deafUntil: uptime() + DOUBLE_TAP_MS });
}
