// The run that is on the screen, kept in step with its entry in the logbook.

import type { Board, Input, Options, Program, Question, View } from "wodloop/init";
import { Runtime } from "wodloop/init";
import { uptime } from "../device/clock";
import {
  type Entry,
  isOver,
  isUnderWay,
  readEntry,
  removeEntry,
  restore,
  type Saved,
  writeEntry,
} from "./logbook";

export class Run {
  entry: Entry;
  runtime: Runtime;
  /** What is on the screen, which is what a press is meant for. */
  view: View;
  board: Board;
  /** The entry as this tab last read or wrote it. */
  #stored: Entry | null;

  /** Throws if its run is damaged. */
  constructor(entry: Entry) {
    [this.entry, this.#stored, this.runtime] = [entry, readEntry(entry.id), restore(entry.run)];
    [this.view, this.board] = [this.runtime.view(), this.runtime.board()];
  }

  /** A run that is in the logbook once it has started, or else once it has a typed score. */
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
    const { ignored } = this.runtime.handle(input, now, { maxEvents: 0 });
    const wasPressed = input !== "tick" && ignored === null;
    this.view = this.runtime.view();

    const mustSave = wasPressed || clockWasSet || this.view.status !== before.status;
    if (mustSave && this.view.status !== "ready") {
      const date = before.status === "ready" ? now : this.entry.date;
      const touched = wasPressed ? now : this.entry.touched;
      this.#save({ date, touched, over: isOver(this.runtime) });
    }
    const hasChanged = mustSave || placeOf(this.view) !== placeOf(before);
    if (hasChanged) this.board = this.runtime.board();
    return hasChanged || wasBehind;
  }

  /** Throws a `ScoreError` if the engine refuses it. */
  answer(question: Question, text: string): void {
    this.catchUp();
    this.runtime.answer(question, text);
    this.board = this.runtime.board();
    const isBlank = (): boolean => this.runtime.questions().every((it) => it.answer === null);
    this.#save({});
    if (this.view.status === "ready" && isBlank()) removeEntry(this.entry);
  }

  /** Takes back the press that ended it, if that was only just now. That finish is kept. */
  reopen(): void {
    this.catchUp();
    if (!this.runtime.reopen(Date.now())) return;
    [this.view, this.board] = [this.runtime.view(), this.runtime.board()];
    this.#save({
      touched: Date.now(),
      over: false,
      others: [...this.entry.others, this.entry.run],
    });
  }

  /** Swaps its finish for one of its others. */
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
    [this.runtime, this.view, this.board] = [runtime, runtime.view(), runtime.board()];
  }

  #save(changes: Partial<Entry>): void {
    this.entry = { ...this.entry, ...changes, run: JSON.parse(this.runtime.save()) as Saved };
    writeEntry(this.entry);
    this.#stored = readEntry(this.entry.id);
  }
}

/** A wait has no step, so the step to come tells it from the next. */
function placeOf({ step, upcoming }: View): string {
  return `${step?.number} ${upcoming?.number}`;
}
