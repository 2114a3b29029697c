// What the type system cannot promise of a caller in plain JavaScript, or of stored data.

export function whole(value: number, name: string): number {
  if (Number.isFinite(value) && value >= 0) return Math.floor(value);
  throw new RangeError(`${name} must be a finite number from 0, but is ${String(value)}`);
}

export function string(value: unknown, name: string): string {
  if (typeof value === "string") return value;
  throw new TypeError(`${name} must be a string, but is of type ${typeof value}`);
}

export function savedData(saved: string): unknown {
  const text = string(saved, "a saved run");
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new Error(`the saved run is cut short or damaged: ${(cause as Error).message}`, {
      cause,
    });
  }
}
