// Writes what the host gives as JSON for the engine. `JSON.stringify` would call any `toJSON`, and
// write NaN or a Map as nothing.

import type { Lift, Score } from "../generated/types.js";
import { string } from "./checks.js";

/** The engine reads no deeper. A circle ends here too. */
const DEEPEST = 127;

/** The own fields of `value`, and of all that it holds. */
export function json(value: unknown, depth: number = 1): string {
  if (value === null || value === undefined) return "null";
  if (typeof value === "string") return quoted(value);
  if (typeof value === "boolean" || Number.isFinite(value)) return String(value);
  // JSON has no such number, and the engine then says what it expected.
  if (typeof value === "number") return `"${value}"`;
  if (typeof value !== "object") throw new TypeError(`a ${typeof value} is not plain data`);
  if (depth > DEEPEST) throw new Error("the data is nested too deeply");
  if (Array.isArray(value)) return `[${Array.from(value, (it) => json(it, depth + 1))}]`;
  const all = value instanceof Map ? [...value] : Object.entries(value);
  const given = all.filter(([, inner]) => inner !== undefined);
  return `{${given.map(([name, inner]) => `${json(name)}:${json(inner, depth + 1)}`)}}`;
}

function quoted(text: string): string {
  // Most text is a field's name, which needs no escapes.
  if (/^\w*$/.test(text)) return `"${text}"`;
  // Rust has no half characters.
  return JSON.stringify(text.replace(/\p{Surrogate}/gu, "\uFFFD"));
}

/** The fields of a score that are objects. Its splits play no part in its rank. */
const NESTED: readonly string[] = ["load", "distance", "total_of"] satisfies (keyof Score)[];

/** What ranks a score and any `lifts`, without the objects that a leaderboard may have put on it. */
export function scoreJson(score: Score, lifts?: Lift[]): string {
  let text = lifts ? `{"splits":[],"lifts":${json(lifts)}` : '{"splits":[]';
  for (const name of Object.keys(score)) {
    const inner: unknown = score[name as keyof Score];
    const isPlain = ["string", "number", "boolean"].includes(typeof inner);
    if (isPlain || (inner && NESTED.includes(name))) text += `,${json(name)}:${json(inner)}`;
  }
  return `${text}}`;
}

/** It is written afresh, since a store may have turned `1000` into `1000.0`. */
export function savedJson(saved: string): string {
  const text = string(saved, "a saved run").replace(/^\uFEFF/, "");
  try {
    const run: unknown = JSON.parse(text);
    // A store may also have sorted the keys, and a newer version is named only if it comes first.
    return json(run?.constructor === Object ? { version: undefined, ...run } : run);
  } catch (cause) {
    const { message } = cause as Error;
    throw new Error(`the saved run is cut short or damaged: ${message}`, { cause });
  }
}
