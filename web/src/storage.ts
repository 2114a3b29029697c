import { notify } from "./dom";

type Key = "run" | "damaged-run" | "script" | "division";

export function recall(key: Key): string | null {
  try {
    return localStorage.getItem(`wodloop:${key}`);
  } catch {
    return null;
  }
}

/** A failed write is shown, and the workout goes on. */
export function keep(key: Key, value: string | null): void {
  try {
    if (value === null) localStorage.removeItem(`wodloop:${key}`);
    else localStorage.setItem(`wodloop:${key}`, value);
  } catch {
    notify("This browser cannot save, so a reload would lose the workout.");
  }
}
