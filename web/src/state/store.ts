// All that the screens show. Only `change` alters it, and the screen is then drawn again.

import { type Athlete, recallAthlete } from "./athlete";
import { BLANK_DAY, type Day, recallDrafts } from "./day";
import type { Run } from "./run";

const BRIEF_NOTICE_MS = 2500;

export interface Notice {
  text: string;
  action?: { label: string; run: () => void };
}

export interface State {
  /** A run is shown on the timer until it is over, and then as its results. */
  place: "editor" | "run" | "logbook";
  notice: Notice | null;
  athlete: Athlete;
  day: Day;
  /** Whether the text was begun by typing, so that a narrow screen shows it before its plan. */
  isWriting: boolean;
  drafts: string[];
  /** The text that a link or a classic has just replaced, until there is an edit. */
  replaced: string | null;
  run: Run | null;
  /** The uptime at which its lead-in ends. */
  startsAt: number;
  /** What lies over the timer: its other buttons, or a question before ending or skipping. */
  dialog: "more" | "end" | "skip" | null;
  /** Until this uptime, a tap is taken for an echo of the last, or as meant for the last screen. */
  deafUntil: number;
  /** Until this uptime, a press is taken as meant for the step or the button that has just gone. */
  lateUntil: number;
}

const current: State = {
  place: "editor",
  notice: null,
  athlete: recallAthlete(),
  day: BLANK_DAY,
  isWriting: true,
  drafts: recallDrafts(),
  replaced: null,
  run: null,
  startsAt: 0,
  dialog: null,
  deafUntil: 0,
  lateUntil: 0,
};
let isDue = false;
let draw = (_state: Readonly<State>): void => {};

export const state: Readonly<State> = current;

export function watch(listener: typeof draw): void {
  draw = listener;
}

/** With no `changes`, it says that the run or the logbook has changed. */
export function change(changes: Partial<State> = {}): void {
  Object.assign(current, changes);
  if (isDue) return;
  isDue = true;
  // One action may make several changes, which are drawn together.
  queueMicrotask(() => {
    isDue = false;
    draw(state);
  });
}

export function notify(text: string, action?: Notice["action"]): void {
  change({ notice: { text, action } });
}

export function notifyBriefly(text: string): void {
  notify(text);
  const { notice } = state;
  setTimeout(() => state.notice === notice && change({ notice: null }), BRIEF_NOTICE_MS);
}
