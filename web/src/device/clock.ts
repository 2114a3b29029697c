// A browser has no clock that counts sleep and cannot be set. `performance.now()` stops in sleep on
// most systems, and the system clock then jumps ahead of it, just as when it is set. The only sign
// is that going to sleep usually hides the page.

/** The clocks can disagree by less than this from rounding alone. */
const JITTER_MS = 100;
/** On waking, a frame may come this long before the news that the page was hidden. */
const NEWS_MS = 2000;
/** A clock that is set right again by hand lands this near to where it was. */
const BY_HAND_MS = 60_000;

let boot = Date.now() - performance.now();
let slept = 0;
let setBack = 0;
let wasHidden = document.hidden;
/** A jump ahead while the page was shown. It was sleep if the page turns out to have been hidden. */
let doubtful: { jump: number; at: number } | null = null;
let onUncounted = (_jump: number): void => {};

/** Milliseconds since the page opened, sleep included, however the system clock is set. */
export function uptime(): number {
  const [now, awake] = [Date.now(), performance.now()];
  const jump = now - awake - boot;
  if (Math.abs(jump) >= JITTER_MS) {
    boot += jump;
    if (jump < 0) setBack -= jump;
    else if (setBack > BY_HAND_MS && Math.abs(jump - setBack) < BY_HAND_MS) setBack = 0;
    else if (wasHidden || document.hidden) slept += jump;
    else doubtful = { jump: jump + (doubtful?.jump ?? 0), at: awake };
  }
  if (doubtful && !document.hidden && awake - doubtful.at > NEWS_MS) {
    onUncounted(doubtful.jump);
    doubtful = null;
  }
  wasHidden = document.hidden;
  return awake + slept;
}

/** Calls `listener` with each jump ahead that is taken for the clock being set. */
export function watchUncounted(listener: (jump: number) => void): void {
  onUncounted = listener;
}

/** Counts such a `jump` as sleep after all. */
export function countAsSleep(jump: number): void {
  slept += jump;
}

document.addEventListener("visibilitychange", () => {
  // Only on coming back, since a page that is being closed is hidden too.
  if (doubtful && !document.hidden) {
    slept += doubtful.jump;
    doubtful = null;
  }
  wasHidden = true;
  uptime();
});
