// The run that is on the screen, kept in step with its entry in the logbook.

import type { Board, Controls, Input, Options, Program, Question, View } from "wodloop/init";
import { Runtime } from "wodloop/init";
import { uptime } from "../device/clock";
import {
  type Entry,
  isOver,
  isUnderWay,
  readEntry,
  restore,
  type Saved,
  writeEntry,
} from "./logbook";

/** How long a class is shown the work that has broken in, on the workout clock. */
const ANNOUNCED_MS = 5000;
/** How many of an input's last events are searched for `interrupt:started`, in a class. */
const LAST_EVENTS = 16;

export class Run {
  entry: Entry;
  runtime: Runtime;
  /** What is on the screen, which is what a press is meant for. */
  view: View;
  board: Board;
  controls: Controls;
  /** Whether it is a class on a wall, and not one athlete's run. */
  readonly isClass: boolean;
  /** Whether it is a typed score with changes that the logbook does not have yet. */
  isUnsaved = false;
  /** The latest event of work breaking into a class. */
  #interrupt: { block_id: number; at_ms: number } | null = null;
  /** The entry as this tab last read or wrote it. */
  #stored: Entry | null;

  /** Throws if its run is damaged. */
  constructor(entry: Entry) {
    [this.entry, this.#stored, this.runtime] = [entry, readEntry(entry.id), restore(entry.run)];
    [this.view, this.board] = [this.runtime.view(), this.runtime.board()];
    [this.controls, this.isClass] = [this.runtime.controls(), this.runtime.options().class_clock];
  }

  /** A run that is in the logbook once it has started, or else once its typed score is saved. */
  static create(program: Program, options: Options, script: string, hasTimer: boolean): Run {
    const [runtime, date] = [Runtime.create(program, options), Date.now()];
    const run = JSON.parse(runtime.save()) as Saved;
    runtime.free();
    const id = `${date}-${Math.random().toString(36).slice(2, 8)}`;
    return new Run({ id, date, touched: date, over: !hasTimer, script, run, others: [] });
  }

  get isLive(): boolean {
    return isUnderWay(this.view);
  }

  get isInLeadIn(): boolean {
    return this.view.status === "ready" && !this.entry.over;
  }

  /** Whether it is a score that was typed with no timer. */
  get isTyped(): boolean {
    return this.view.status === "ready" && this.entry.over;
  }

  /** The id of the block that work has only just broken into, in a class. */
  get announced(): number | null {
    const age = this.view.elapsed_ms - (this.#interrupt?.at_ms ?? 0);
    return age >= 0 && age < ANNOUNCED_MS ? (this.#interrupt?.block_id ?? null) : null;
  }

  /** Takes on what another tab has done to the run, and says whether it has done anything. */
  catchUp(): boolean {
    const stored = readEntry(this.entry.id);
    if (stored === null || stored === this.#stored) return false;
    [this.entry, this.#stored] = [stored, stored];
    this.#replace(restore(stored.run));
    return true;
  }

  /** Sends `input` as of `ago` milliseconds before now, and says whether more than the time changed. */
  send(input: Input, ago: number = 0): boolean {
    const [wasBehind, before, now] = [this.catchUp(), this.view, Date.now() - ago];
    const clockWasSet = this.runtime.followClock(now, uptime() - ago);
    const maxEvents = this.isClass ? LAST_EVENTS : 0;
    const { ignored, events } = this.runtime.handle(input, now, { maxEvents });
    const wasPressed = input !== "tick" && ignored === null;
    this.view = this.runtime.view();
    this.#interrupt = events.findLast((it) => it.name === "interrupt:started") ?? this.#interrupt;

    const mustSave = wasPressed || clockWasSet || this.view.status !== before.status;
    if (mustSave && this.view.status !== "ready") {
      const date = before.status === "ready" ? now : this.entry.date;
      const touched = wasPressed ? now : this.entry.touched;
      this.#save({ date, touched, over: isOver(this.runtime) });
    }
    const hasChanged = mustSave || placeOf(this.view) !== placeOf(before);
    if (hasChanged) this.board = this.runtime.board();
    if (hasChanged || this.view.clock !== before.clock) this.controls = this.runtime.controls();
    return hasChanged || wasBehind;
  }

  /** Throws a `ScoreError` if the engine refuses it. */
  answer(question: Question, text: string): void {
    this.catchUp();
    this.runtime.answer(question, text);
    this.board = this.runtime.board();
    if (this.isTyped) this.#draft({});
    else this.#save({});
  }

  /** Gives a typed score the Unix time at which the workout was done. */
  redate(date: number): void {
    this.#draft({ date });
  }

  /** Puts a typed score in the logbook. */
  saveTyped(): void {
    this.#save({ touched: Date.now() });
  }

  /** Takes back the press that ended it, if that was only just now. That finish is kept. */
  reopen(): void {
    this.catchUp();
    if (!this.runtime.reopen(Date.now())) return;
    this.#look();
    this.#save({
      touched: Date.now(),
      over: false,
      others: [...this.entry.others, this.entry.run],
    });
  }

  /** Swaps its result for one of its others. */
  goBackTo(position: number): void {
    this.catchUp();
    const { run, others, over } = this.entry;
    const other = others[position];
    if (other === undefined || !over) return;
    this.#replace(restore(other));
    this.#save({ others: others.with(position, run) });
  }

  #replace(runtime: Runtime): void {
    this.runtime.free();
    this.runtime = runtime;
    this.#look();
  }

  #look(): void {
    const { runtime } = this;
    [this.view, this.board, this.controls] = [runtime.view(), runtime.board(), runtime.controls()];
  }

  #draft(changes: Partial<Entry>): void {
    this.entry = { ...this.entry, ...changes, run: JSON.parse(this.runtime.save()) as Saved };
    this.isUnsaved = true;
  }

  #save(changes: Partial<Entry>): void {
    this.#draft(changes);
    writeEntry(this.entry);
    this.isUnsaved = false;
    this.#stored = readEntry(this.entry.id);
  }
}

/** A wait has no step, so the step to come tells it from the next. */
function placeOf({ step, upcoming }: View): string {
  return `${step?.number} ${upcoming?.number}`;
}
