let lock: Promise<WakeLockSentinel | undefined> | undefined;

/** Keeps the screen on, or lets it go. A hidden page loses its lock, so call this on return too. */
export function stayAwake(isWanted: boolean): void {
  const held = lock;
  // A browser may refuse, as on a low battery. The workout runs all the same.
  lock = isWanted ? navigator.wakeLock?.request("screen").catch(() => undefined) : undefined;
  void held?.then((sentinel) => sentinel?.release());
}
