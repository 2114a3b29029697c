import type { Cue, CueKind } from "wodloop/init";

export type Beep = Pick<Cue, "host_time" | "kind">;

const SOUNDS: Record<CueKind, { hertz: number; seconds: number }> = {
  countdown: { hertz: 660, seconds: 0.15 },
  work: { hertz: 990, seconds: 0.6 },
  rest: { hertz: 440, seconds: 0.6 },
  finish: { hertz: 1320, seconds: 1.2 },
  halfway: { hertz: 550, seconds: 0.2 },
  warning: { hertz: 550, seconds: 0.4 },
};
/** A beep that is due is still worth hearing this much later. */
const OVERDUE_MS = 1500;
/** The audio clock moves in steps, which are shorter than this. */
const DRIFT_SECONDS = 0.2;
/** Sound takes no longer than this to start after a gesture. */
const STARTING_MS = 1000;

let audio: AudioContext | undefined;
let unlockedAt = 0;
let pending: { beep: Beep; tone: OscillatorNode; start: number }[] = [];
/** The audio clock's reading at Unix time 0 when they were scheduled, unless it was silent. */
let scheduledZero: number | null = null;

/** Browsers allow sound only after a gesture, so call this from each. */
export function unlock(): void {
  if (audio === undefined) unlockedAt = performance.now();
  audio ??= new AudioContext();
  void audio.resume();
}

export function isSilent(): boolean {
  if (audio === undefined) return true;
  return audio.state !== "running" && performance.now() - unlockedAt > STARTING_MS;
}

function zero(): number | null {
  return audio?.state === "running" ? audio.currentTime - Date.now() / 1000 : null;
}

/** Whether the beeps would come at the wrong times, as after sleep or a change of the clock. */
export function hasDrifted(): boolean {
  const now = zero();
  return now !== null && (scheduledZero === null || Math.abs(now - scheduledZero) > DRIFT_SECONDS);
}

/** Replaces the beeps to come. The audio clock plays them even while the page's timers sleep. */
export function schedule(beeps: Beep[]): void {
  if (audio === undefined) return;
  const [context, now, origin] = [audio, Date.now(), zero()];
  const unplayed = pending.filter(({ start }) => start > context.currentTime);
  for (const { tone } of unplayed) tone.stop();
  // The run has passed these, but an audio clock that lags has yet to reach them.
  const isOwed = ({ host_time }: Beep): boolean =>
    host_time <= now && now - host_time < OVERDUE_MS && host_time !== beeps[0]?.host_time;
  const owed = unplayed.map(({ beep }) => beep).filter(isOwed);
  scheduledZero = origin;
  pending =
    origin === null ? [] : [...owed.slice(-1), ...beeps].map((it) => play(it, context, origin));
}

function play(beep: Beep, context: AudioContext, origin: number): (typeof pending)[number] {
  const { hertz, seconds } = SOUNDS[beep.kind];
  const start = Math.max(context.currentTime, origin + beep.host_time / 1000);
  const tone = new OscillatorNode(context, { frequency: hertz, type: "triangle" });
  const volume = new GainNode(context);
  volume.gain.setTargetAtTime(0, start + seconds - 0.05, 0.015);
  tone.connect(volume).connect(context.destination);
  tone.start(start);
  tone.stop(start + seconds);
  return { beep, tone, start };
}
