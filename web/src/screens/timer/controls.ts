// The timer's buttons, and their keys.

import type { Board } from "wodloop/init";
import { uptime } from "../../device/clock";
import { DOUBLE_TAP_MS, goTo } from "../../state/navigation";
import type { Run } from "../../state/run";
import { change, type State, state } from "../../state/store";
import { press } from "../../state/timing";
import { find, isStale, setText } from "../dom";

const KEYS: Record<string, string> = {
  " ": "main",
  n: "next",
  f: "round",
  a: "finish",
  x: "penalty",
  p: "pause",
  u: "undo",
  k: "skip",
  e: "end",
};

export function setUpControls(): void {
  const actions: Record<string, (run: Run) => void> = {
    main: ({ board }) => board.press && press(board.press, board.press !== "resume"),
    next: ({ view }) => press(view.step ? { next_for: view.step.number } : "start", true),
    round: () => press("finish_round", true),
    finish: () => press("finish_part", true),
    skip: () => press("skip_part", true),
    penalty: () => press("penalty", false),
    pause: ({ view }) => press(view.status === "paused" ? "resume" : "pause", false),
    undo: () => press("undo", false),
    end: ({ isLive }) => (isLive ? ask(true) : goTo("editor")),
    "end-it": () => press("abort", false),
    "keep-going": () => ask(false),
  };
  for (const [id, action] of Object.entries(actions))
    find(id).onclick = () => state.run && action(state.run);
  // Its `close` event comes a frame late, when it may have been opened again.
  find("ending").oncancel = () => change({ isEnding: false });
}

function ask(isEnding: boolean): void {
  change({ isEnding, deafUntil: uptime() + DOUBLE_TAP_MS });
}

export function pressKey(event: KeyboardEvent): void {
  if (event.target instanceof HTMLInputElement) return;
  const key = event.key.toLowerCase();

  const id = state.isEnding ? { e: "end-it" }[key] : KEYS[key];
  if (key === "l" && !state.isEnding) {
    event.preventDefault();
    const fields = [...find("asks").querySelectorAll("input")];
    (fields.find(({ value }) => value === "") ?? fields.at(-1))?.focus();
  } else if (id !== undefined) {
    // Space would otherwise also press the button that has the focus.
    event.preventDefault();
    if (!event.repeat) find(id).click();
  }
}

export function drawControls({ view, board, runtime }: Run, { isEnding }: State): void {
  const isReady = view.status === "ready";

  setText(find("main-label"), labelOf(board));
  find("pause").ariaPressed = String(view.status === "paused");
  setText(find("end-label"), isReady ? "Cancel" : "End");
  const usable = {
    main: board.press !== null,
    next: isReady || (view.step !== null && board.press !== null),
    round: view.can_finish_round,
    finish: view.can_finish_part,
    penalty: view.can_take_penalty,
    pause: !isReady,
    undo: view.can_undo,
    skip: !isReady,
  };
  // Each keeps its place, so that no other comes under the finger.
  for (const [id, isUsable] of Object.entries(usable))
    find<HTMLButtonElement>(id).disabled = !isUsable;
  // What a workout has no use for takes no room in it.
  if (isStale(find("skip"), runtime)) {
    find("skip").hidden = runtime.scores({ maxSplits: 0 }).length < 2;
    find("penalty").hidden = true;
  }
  if (view.blocks.some(({ interrupt }) => interrupt?.penalty)) find("penalty").hidden = false;

  const dialog = find<HTMLDialogElement>("ending");
  if (isEnding && !dialog.open) dialog.showModal();
}

function labelOf({ press, next }: Board): string {
  if (press === null) return "On the clock";
  if (typeof press === "object") return next === null ? "Done" : "Next";
  const labels: Partial<Record<typeof press, string>> = {
    start: "Start now",
    resume: "Resume",
    finish_round: "Round done",
  };
  return labels[press] ?? "Done";
}
