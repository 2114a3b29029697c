// The timer's buttons and their keys: the big one, three beside it, and the others under More.

import type { Input } from "wodloop/init";
import { uptime } from "../../device/clock";
import { changeAthlete } from "../../state/editing";
import { DOUBLE_TAP_MS, goTo } from "../../state/navigation";
import type { Run } from "../../state/run";
import { change, type State, state } from "../../state/store";
import { press } from "../../state/timing";
import { find, isStale, setText } from "../dom";
import { drawFields } from "../fields";

const EXTENSION_MS = 15_000;

/** A button that sends one input, which is none while that would not apply. */
type Presser = (run: Run) => Input | false | null;

const PRESSES: Record<string, Presser> = {
  main: mainPress,
  // No single key ends the work of a whole class. It has Skip for that, which asks first.
  next: ({ view: { step }, board, isClass }) =>
    step && board.press && (!isClass || step.rest) && { next_for: step.number },
  round: ({ view, isClass }) => !isClass && view.can_finish_round && "finish_round",
  finish: ({ view, isClass }) => !isClass && view.can_finish_part && "finish_part",
  penalty: ({ view }) => view.can_take_penalty && "penalty",
  pause: ({ view }) => view.status === "running" && "pause",
  "pause-here": ({ view }) => view.status === "running" && "pause",
  undo: ({ controls }) => controls.undo !== null && "undo",
  "more-time": ({ view }) => view.can_extend && { extend: EXTENSION_MS },
  "less-time": ({ view }) => view.can_extend && { extend: -EXTENSION_MS },
  "add-round": ({ view }) => view.can_add_round && "add_round",
  "drop-round": ({ view }) => view.can_drop_round && "drop_round",
  back: ({ view }) => view.can_go_back && "back",
};

const KEYS: Record<string, string> = {
  " ": "main",
  n: "next",
  f: "round",
  a: "finish",
  x: "penalty",
  u: "undo",
  k: "skip",
  m: "more",
  v: "voice",
  b: "back",
  "+": "more-time",
  "=": "more-time",
  "-": "less-time",
  "]": "add-round",
  "[": "drop-round",
};

const runsWithPenalty = new WeakSet<Run>();

/** On a wall, one athlete's finish must not end the part for all. */
function mainPress({ isClass, view, board }: Run): Input | null {
  return isClass && view.status === "running" ? "note_finish" : board.press;
}

export function setUpControls(): void {
  const actions: Record<string, (run: Run) => void> = {
    more: ({ isLive }) => isLive && open("more"),
    skip,
    voice: () => changeAthlete({ speaks: state.athlete.speaks === false }),
    end: () => open("end"),
    cancel: () => goTo("editor"),
    confirm: () => state.dialog && press(state.dialog === "skip" ? "skip_part" : "abort"),
    "keep-going": () => open(null),
    "close-more": () => open(null),
  };
  for (const [id, inputOf] of Object.entries(PRESSES))
    actions[id] = (run) => {
      // A field that kept the focus, as it does on a phone, would seem to be still in use.
      find("asks").querySelector<HTMLElement>(":focus")?.blur();
      const input = inputOf(run);
      if (run.entry.over) leaveFields();
      else if (input) press(input);
    };
  for (const [id, action] of Object.entries(actions))
    find(id).onclick = () => state.run && action(state.run);
  // A dialog's `close` event comes a frame late, when it may have been opened again.
  for (const id of ["more-dialog", "confirming"])
    find(id).oncancel = () => change({ dialog: null });
}

/** Drops the fields that have kept the timer on the screen after its end. */
function leaveFields(): void {
  drawFields(find("asks"), []);
  change({ deafUntil: uptime() + DOUBLE_TAP_MS });
}

function open(dialog: State["dialog"]): void {
  change({ dialog, deafUntil: uptime() + DOUBLE_TAP_MS });
}

function skip({ runtime, controls, isLive }: Run): void {
  if (!isLive) return;
  if (runtime.scores({ maxSplits: 0 })[controls.part - 1]?.scored) open("skip");
  else press("skip_part");
}

export function pressKey(event: KeyboardEvent, run: Run): void {
  if (event.target instanceof HTMLInputElement) return;
  const key = event.key.toLowerCase();
  const isAsked = state.dialog === "end" || state.dialog === "skip";
  const byStatus: Record<string, string> = {
    p: run.view.status === "paused" ? "main" : "pause",
    e: run.isLive ? "end" : "cancel",
  };
  const answers: Record<string, string> = {
    y: "confirm",
    [state.dialog === "end" ? "e" : "k"]: "confirm",
  };
  const id = isAsked ? answers[key] : (KEYS[key] ?? byStatus[key]);
  if (key === "l" && state.dialog === null) {
    event.preventDefault();
    const fields = [...find("asks").querySelectorAll("input")];
    (fields.findLast(({ value }) => value === "") ?? fields.at(-1))?.focus();
  } else if (id !== undefined && !(key === " " && state.dialog !== null)) {
    // Space would otherwise also press the button that has the focus.
    event.preventDefault();
    if (!event.repeat) find(id).click();
  }
}

export function drawControls(run: Run, { athlete, lateUntil }: State): void {
  const { view, controls, isLive, isClass, entry } = run;
  const main = mainPress(run);
  for (const [id, inputOf] of Object.entries(PRESSES)) {
    const [button, input] = [find<HTMLButtonElement>(id), inputOf(run)];
    button.disabled = id === "main" ? !(input || entry.over) : !(input && isLive);
    // The three beside the big button keep their places, so that no other comes under the finger.
    if (button.closest("dialog"))
      button.hidden = button.disabled || JSON.stringify(input) === JSON.stringify(main);
  }
  const name = main === "note_finish" ? "Note a finisher" : (controls.press ?? "On the clock");
  setText(find("main-label"), entry.over ? "See the score" : name);
  find("main").classList.toggle(
    "held",
    isLive && !isClass && main !== "resume" && uptime() < lateUntil,
  );
  setText(find("undo-label"), controls.undo ?? "Undo");
  setText(
    find("voice-label"),
    athlete.speaks === false ? "Turn the voice on" : "Turn the voice off",
  );

  // In a workout that has a penalty, that takes the place of Pause from then on.
  if (view.blocks.some(({ interrupt }) => interrupt?.penalty)) runsWithPenalty.add(run);
  const hasPenalty = runsWithPenalty.has(run) && !isClass;
  find("penalty").hidden = !isLive || !hasPenalty;
  find("pause").hidden = !isLive || hasPenalty;
  find("pause-here").hidden ||= !hasPenalty;
  for (const id of ["undo", "more"]) find(id).hidden = !isLive;
  if (isStale(find("skip"), run))
    find("skip").hidden = run.runtime.scores({ maxSplits: 0 }).length < 2;
  find("cancel").hidden = !run.isInLeadIn;
}

export function drawDialogs({ dialog }: State): void {
  const [more, confirming] = ["more-dialog", "confirming"].map(find<HTMLDialogElement>);
  const wanted = dialog && (dialog === "more" ? more : confirming);
  for (const it of [more, confirming]) if (it !== wanted) it?.close();
  const isSkip = dialog === "skip";
  setText(find("confirm-question"), isSkip ? "Skip this part?" : "End the workout now?");
  setText(
    find("confirm-remark"),
    isSkip ? "Its score stays unfinished." : "What you have done so far is kept.",
  );
  setText(find("confirm-label"), isSkip ? "Skip it" : "End it");
  if (wanted && !wanted.open) wanted.showModal();
}
