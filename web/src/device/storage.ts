type Key = "run" | "damaged-run" | "script" | "drafts" | "division" | "athlete" | `log:${string}`;

const PREFIX = "wodloop:";

let onFailure = (): void => {};

/** Calls `listener` when a write fails. The workout goes on all the same. */
export function watchFailures(listener: () => void): void {
  onFailure = listener;
}

export function recall(key: Key): string | null {
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/** Says whether it was written. */
export function keep(key: Key, value: string | null): boolean {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, value);
    return true;
  } catch {
    onFailure();
    return false;
  }
}

/** What follows `start` in each key that has it. */
export function keysAfter(start: string): string[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return keys.map((key) => key.slice(PREFIX.length + start.length));
  } catch {
    return [];
  }
}

/** The value of some JSON, or null if it is damaged. */
export function fromJson(text: string | null): unknown {
  try {
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}
