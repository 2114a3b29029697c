// What the type system cannot promise of a caller in plain JavaScript, or of stored data.

export function whole(value: number, name: string): number {
  if (Number.isFinite(value) && value >= 0) return Math.floor(value);
  throw new RangeError(`${name} must be a finite number from 0, but is ${String(value)}`);
}

/** A limit that may be left out. */
export function atMost(limit: number | undefined, name: string): number {
  const none = Number.POSITIVE_INFINITY;
  return limit === undefined || limit === none ? none : whole(limit, name);
}

/** The positions between which `Array.slice` takes from a list of `length`. */
export function bounds(
  start: number | undefined,
  end: number | undefined,
  length: number,
): [number, number] {
  const place = (position: number): number => {
    if (!Number.isInteger(position) && Math.abs(position) !== Number.POSITIVE_INFINITY)
      throw new RangeError(`a position must be a whole number, but is ${String(position)}`);
    return position < 0 ? Math.max(0, length + position) : Math.min(length, position);
  };
  return [place(start ?? 0), place(end ?? length)];
}

export function string(value: unknown, name: string): string {
  if (typeof value === "string") return value;
  throw new TypeError(`${name} must be a string, but is of type ${typeof value}`);
}

export function nameOrNumber(value: unknown, name: string): string {
  return typeof value === "number" ? String(value) : string(value, name);
}

/** The step of an input that is a sound `next_for`, and nothing more. */
export function meantStep(input: unknown): number | undefined {
  if (typeof input !== "object" || input === null || !("next_for" in input)) return undefined;
  const step = input.next_for;
  const isSound = typeof step === "number" && step >>> 0 === step;
  return isSound && Object.keys(input).length === 1 ? step : undefined;
}
