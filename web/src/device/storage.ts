type Key = "run" | "damaged-run" | "script" | "drafts" | "division" | "athlete" | `log:${string}`;
type KeyOfTab = "script" | "day" | "lead-in";

const PREFIX = "wodloop:";

/** What could not be written, which stands in for it until the page is left. */
const unsaved = new Map<Key, string>();

let onFailure = (): void => {};

/** Calls `listener` when a write fails. The workout goes on all the same. */
export function watchFailures(listener: () => void): void {
  onFailure = listener;
}

export function hasUnsaved(): boolean {
  return unsaved.size > 0;
}

export function recall(key: Key): string | null {
  return unsaved.get(key) ?? attempt(() => localStorage.getItem(PREFIX + key));
}

export function recallOfThisTab(key: KeyOfTab): string | null {
  return attempt(() => sessionStorage.getItem(PREFIX + key));
}

export function keepForThisTab(key: KeyOfTab, value: string): void {
  attempt(() => sessionStorage.setItem(PREFIX + key, value));
}

/** Says whether it was written. */
export function keep(key: Key, value: string | null): boolean {
  unsaved.delete(key);
  if (value === null) {
    attempt(() => localStorage.removeItem(PREFIX + key));
    // There may be room for these now.
    for (const waiting of [...unsaved]) keep(...waiting);
  } else if (attempt(() => localStorage.setItem(PREFIX + key, value)) === null) {
    unsaved.set(key, value);
    onFailure();
  }
  return !unsaved.has(key);
}

/** What follows `start` in each key that has it. */
export function keysAfter(start: string): string[] {
  const stored = attempt(() => Object.keys(localStorage)) ?? [];
  const keys = new Set([...stored, ...[...unsaved.keys()].map((key) => PREFIX + key)]);
  return [...keys]
    .filter((key) => key.startsWith(PREFIX + start))
    .map((key) => key.slice(PREFIX.length + start.length));
}

/** The value of some JSON, or null if it is damaged. */
export function fromJson(text: string | null): unknown {
  return attempt(() => JSON.parse(text ?? "null"));
}

/** A browser may refuse any use of its storage. */
function attempt<T>(action: () => T): T | null {
  try {
    return action();
  } catch {
    return null;
  }
}
