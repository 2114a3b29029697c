// The beeps and the words of the run that is on the screen.

import type { Cue } from "wodloop/init";
import { type Beep, hasDrifted, schedule } from "../device/beeper";
import { uptime } from "../device/clock";
import { say } from "../device/voice";
import type { Run } from "./run";
import { state } from "./store";

const MOST_CUES = 256;
/** Words that are this late, as after sleep, are no longer true. */
const STALE_MS = 1500;

/** The run whose beeps are scheduled, and when half of them will have sounded. */
let beeping: { run: Run | null; until: number } = { run: null, until: 0 };
/** The cues whose words are yet to be said. A browser can schedule beeps, but not speech. */
let unsaid: Cue[] = [];

function timedRun(): Run | null {
  return state.run?.entry.over === false ? state.run : null;
}

/** Says the words that are due, and schedules more beeps if need be. Call it for each frame. */
export function keepSounding(): void {
  sayWhatIsDue();
  const run = timedRun();
  if (run !== beeping.run || (run && (hasDrifted() || Date.now() >= beeping.until)))
    scheduleSounds();
}

/** Replaces the sounds to come with those of the run as it stands, after any that come `first`. */
export function scheduleSounds(first: Beep[] = []): void {
  sayWhatIsDue();
  const run = timedRun();
  const cues = run?.runtime.cues(MOST_CUES) ?? [];
  beeping = { run, until: cues[MOST_CUES / 2]?.host_time ?? Number.POSITIVE_INFINITY };
  unsaid = cues.filter(({ kind }) => kind !== "countdown");
  schedule([...first, ...(run?.isInLeadIn ? leadIn() : cues)]);
}

/** Says `words`, unless the athlete has turned the voice off. */
export function speak(words: string): void {
  if (state.athlete.speaks !== false) say(words);
}

function sayWhatIsDue(): void {
  const now = Date.now();
  const latest = unsaid.findLast(({ host_time }) => host_time <= now);
  unsaid = unsaid.filter(({ host_time }) => host_time > now);
  if (latest && now - latest.host_time < STALE_MS) speak(latest.words);
}

function leadIn(): Beep[] {
  const start = Date.now() + state.startsAt - uptime();
  const beep = (left: number): Beep => ({
    host_time: start - left * 1000,
    kind: left ? "countdown" : "work",
  });
  return [3, 2, 1, 0].map(beep).filter((it) => it.host_time > Date.now());
}
