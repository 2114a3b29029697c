import type { Diagnostic } from "../generated/types.js";

/** A script that cannot run. */
export class ParseError extends Error {
  override readonly name: string = "ParseError";

  /** @param diagnostics All its errors and warnings, with positions in UTF-16 units. */
  constructor(readonly diagnostics: Diagnostic[]) {
    const first = diagnostics.find(({ severity }) => severity === "error");
    super(first && `line ${first.line}, column ${first.column}: ${first.message}`);
  }
}

/** A typed score that cannot be read, or cannot be. */
export class ScoreError extends Error {
  override readonly name: string = "ScoreError";

  /**
   * @param code `unreadable`, `ambiguous`, `impossible`, `no-level` or `no-part`.
   * @param help A way to mend it.
   */
  constructor(
    readonly code: string,
    message: string,
    readonly help: string,
  ) {
    super(message);
  }
}

/** A name that picks no one section or level. */
export class NotFoundError extends Error {
  override readonly name: string = "NotFoundError";

  /** @param names Those that there are, in order. */
  constructor(
    message: string,
    readonly names: string[],
  ) {
    super(message);
  }
}

/** Scores that cannot be ranked together. */
export class IncomparableError extends Error {
  override readonly name: string = "IncomparableError";

  /**
   * @param first The position of one of them, from 0.
   * @param second That of a later one, which it cannot be compared with.
   */
  constructor(
    message: string,
    readonly first: number,
    readonly second: number,
  ) {
    super(message);
  }
}

/** What the engine found by a name, or else a {@link NotFoundError}. */
export function found<T>(read: unknown): T {
  const [value, miss] = read as [T, [string, string[]] | null];
  if (miss !== null) throw new NotFoundError(...miss);
  return value;
}
