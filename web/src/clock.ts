// A browser has no clock that counts sleep and cannot be set. `performance.now()` stops in sleep on
// most systems, and the system clock then seems to jump ahead of it. Going to sleep hides the page,
// so such a jump is sleep if the page has been hidden, and the clock being set if it has not.

/** The clocks can disagree by less than this from rounding alone. */
const JITTER_MS = 100;

let boot = Date.now() - performance.now();
let slept = 0;
let wasHidden = document.hidden;

/** Milliseconds since the page opened, sleep included, however the system clock is set. */
export function uptime(): number {
  const [now, awake] = [Date.now(), performance.now()];
  const jump = now - awake - boot;
  if (Math.abs(jump) >= JITTER_MS) {
    boot += jump;
    if (jump > 0 && (wasHidden || document.hidden)) slept += jump;
  }
  wasHidden = document.hidden;
  return awake + slept;
}

document.addEventListener("visibilitychange", uptime);
