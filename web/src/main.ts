import type { Input, Options, Program, View } from "wodloop";
import { format, Runtime } from "wodloop";
import { stayAwake } from "./awake";
import { type Beep, schedule, unlock } from "./beeper";
import { uptime, watchUncounted } from "./clock";
import { find, minutes, notify } from "./dom";
import { setUpEditor, showEditor } from "./editor";
import { copyLink } from "./link";
import { drawResults, drawScores } from "./results";
import { keep, recall } from "./storage";
import { drawTimer } from "./timer";

const LEAD_IN_MS = 10_000;
const FRAME_MS = 100;
const KEYS: Record<string, string> = {
  " ": "next",
  n: "next",
  p: "pause",
  u: "undo",
  f: "round",
  x: "penalty",
  a: "finish",
  k: "skip",
  e: "end",
};

let runtime: Runtime | null = null;
/** What is on the screen, which is what a press is meant for. */
let shown: View | null = null;
/** The uptime at which the lead-in ends. */
let startsAt = 0;
/** When half of the scheduled beeps will have sounded, and more are needed. */
let rescheduleAt = Number.POSITIVE_INFINITY;

function isLive(): boolean {
  return shown !== null && shown.status !== "finished" && shown.status !== "aborted";
}

/** Sends `input` as of `ago` milliseconds before now. */
function send(input: Input, ago: number = 0): void {
  if (runtime === null) return;
  const [before, now, up] = [shown?.status, Date.now(), uptime()];
  const clockWasSet = runtime.followClock(now - ago, up - ago);
  const { ignored } = runtime.handle(input, now - ago, { maxEvents: 0 });
  shown = runtime.view();
  const hasChanged = clockWasSet || shown.status !== before;
  if (hasChanged || (ignored === null && input !== "tick")) keep("run", runtime.save());
  if (hasChanged || input !== "tick" || now >= rescheduleAt) scheduleBeeps();
  if (shown.status !== before) stayAwake(isLive());

  if (isLive()) drawTimer(shown, Math.ceil((startsAt - up) / 1000));
  else if (shown.status !== before) drawResults(runtime, (report) => send({ report }));
  else drawScores(runtime);
}

function scheduleBeeps(): void {
  const start = Date.now() + startsAt - uptime();
  const leadIn = [3, 2, 1, 0].map(
    (left): Beep => ({ host_time: start - left * 1000, kind: left ? "countdown" : "work" }),
  );
  const beeps =
    shown?.status === "ready"
      ? leadIn.filter((it) => it.host_time > Date.now())
      : (runtime?.cues() ?? []);
  rescheduleAt = beeps[128]?.host_time ?? Number.POSITIVE_INFINITY;
  schedule(beeps);
}

function tick(): void {
  if (!isLive()) return;
  // The start is stamped with its own time, in case the tab slept through it.
  const late = uptime() - startsAt;
  if (shown?.status === "ready" && late >= 0) send("start", late);
  send("tick");
}

function open(run: Runtime | null): void {
  runtime?.free();
  [runtime, shown, startsAt] = [run, null, uptime() + LEAD_IN_MS];
  if (run !== null) {
    send("tick");
    return;
  }
  keep("run", null);
  schedule([]);
  stayAwake(false);
  showEditor();
}

function restore(): Runtime | null {
  const saved = recall("run");
  try {
    return saved === null ? null : Runtime.restore(saved);
  } catch (error) {
    keep("damaged-run", saved);
    notify(`The last workout could not be opened: ${(error as Error).message}`);
    return null;
  }
}

const actions: Record<string, () => void> = {
  next: () => send(shown?.step ? { next_for: shown.step.number } : "start"),
  pause: () => send(shown?.status === "paused" ? "resume" : "pause"),
  undo: () => send("undo"),
  round: () => send("finish_round"),
  penalty: () => send("penalty"),
  finish: () => send("finish_part"),
  skip: () => send("skip_part"),
  end: () => (shown?.status === "ready" ? open(null) : send("abort")),
  reopen: () => send("undo"),
  again: () => open(null),
  "share-result": () => void (runtime && copyLink(format(runtime.program()))),
};
for (const [id, action] of Object.entries(actions)) find(id).onclick = action;

addEventListener("keydown", (event) => {
  const id = KEYS[event.key.toLowerCase()];
  const isPlain = !(
    event.ctrlKey ||
    event.metaKey ||
    event.altKey ||
    event.target instanceof HTMLInputElement
  );
  if (id === undefined || !isPlain || !(isLive() || (id === "undo" && runtime !== null))) return;
  // Space would otherwise also press the button that has the focus.
  event.preventDefault();
  if (!event.repeat) find(isLive() ? id : "reopen").click();
});
addEventListener("keyup", (event) => event.key === " " && isLive() && event.preventDefault());
for (const gesture of ["click", "keydown"])
  addEventListener(gesture, () => unlock(scheduleBeeps), true);
document.addEventListener("visibilitychange", () => {
  tick();
  scheduleBeeps();
  stayAwake(isLive() && !document.hidden);
});
watchUncounted((jump) => {
  if (shown?.status === "running" && jump >= 1000)
    notify(`The system clock jumped ahead by ${minutes(jump)}. That time is not counted.`);
});
setInterval(tick, FRAME_MS);

setUpEditor((program: Program, options: Options) => open(Runtime.create(program, options)));
open(restore());
