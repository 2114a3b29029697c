/** A browser that refuses, as on a low battery, is asked no more often than this. */
const RETRY_MS = 2000;

let lock: WakeLockSentinel | undefined;
let askedAt = Number.NEGATIVE_INFINITY;

/** Keeps the screen on, or lets it go. The system may take the lock, so call this for each frame. */
export function stayAwake(isWanted: boolean): void {
  const isHeld = lock?.released === false;
  if (!isWanted || document.hidden) {
    if (isHeld) void lock?.release();
    askedAt = Number.NEGATIVE_INFINITY;
  } else if (!isHeld && performance.now() - askedAt >= RETRY_MS) {
    askedAt = performance.now();
    void request();
  }
}

async function request(): Promise<void> {
  const granted = await navigator.wakeLock?.request("screen").catch(() => undefined);
  if (lock?.released === false) void granted?.release();
  else lock = granted;
}
