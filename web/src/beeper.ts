import type { Cue, CueKind } from "wodloop";

export type Beep = Pick<Cue, "host_time" | "kind">;

const SOUNDS: Record<CueKind, { hertz: number; seconds: number }> = {
  countdown: { hertz: 660, seconds: 0.15 },
  work: { hertz: 990, seconds: 0.6 },
  rest: { hertz: 440, seconds: 0.6 },
  finish: { hertz: 1320, seconds: 1.2 },
};

let audio: AudioContext | undefined;
let pending: { tone: OscillatorNode; start: number }[] = [];

/** Browsers allow sound only after a gesture. `onReady` runs whenever sound becomes possible. */
export function unlock(onReady: () => void): void {
  audio ??= new AudioContext();
  audio.onstatechange = onReady;
  void audio.resume();
}

/** Replaces the beeps to come. The audio clock plays them even while the page's timers sleep. */
export function schedule(beeps: Beep[]): void {
  if (audio === undefined) return;
  const context = audio;
  for (const { tone, start } of pending) if (start > context.currentTime) tone.stop();
  const zero = context.currentTime - Date.now() / 1000;
  pending = (context.state === "running" ? beeps : []).map(({ host_time, kind }) => {
    const { hertz, seconds } = SOUNDS[kind];
    const start = Math.max(context.currentTime, zero + host_time / 1000);
    const tone = new OscillatorNode(context, { frequency: hertz, type: "triangle" });
    const volume = new GainNode(context);
    volume.gain.setTargetAtTime(0, start + seconds - 0.05, 0.015);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + seconds);
    return { tone, start };
  });
}
