// Writes what the host gives as JSON for the engine. `JSON.stringify` would call any `toJSON`, and
// write NaN or a Map as nothing.

import type { Input, Metric } from "../generated/types.js";
import { string } from "./checks.js";

/** The engine reads no deeper. A circle ends here too. */
const DEEPEST = 127;

/** The own fields of `value`, and of all that it holds. */
export function json(value: unknown, depth: number = 1): string {
  if (value === null || value === undefined) return "null";
  // Rust has no half characters.
  if (typeof value === "string") return JSON.stringify(value.replace(/\p{Surrogate}/gu, "\uFFFD"));
  if (typeof value === "boolean" || Number.isFinite(value)) return String(value);
  // JSON has no such number, and the engine then says what it expected.
  if (typeof value === "number") return `"${value}"`;
  if (typeof value !== "object") throw new TypeError(`a ${typeof value} is not plain data`);
  if (depth > DEEPEST) throw new Error("the data is nested too deeply");
  if (Array.isArray(value)) return `[${Array.from(value, (it) => json(it, depth + 1))}]`;
  const field = ([name, inner]: [unknown, unknown]): string => {
    const hasStatements = (name === "statements" || name === "body") && Array.isArray(inner);
    return `${json(name)}:${json(hasStatements ? inner.map(variant) : inner, depth + 1)}`;
  };
  return `{${fields(value).map(field)}}`;
}

function fields(value: object): [unknown, unknown][] {
  const all = value instanceof Map ? [...value] : Object.entries(value);
  return all.filter(([, inner]) => inner !== undefined);
}

/** The fields of a score that hold something. A getter that throws does so here, and not in Rust. */
export function filled(score: object): object {
  return Object.fromEntries(fields(score).filter(([, inner]) => inner !== null));
}

/** A statement or an input is its first field. Any after that are the host's own. */
function variant(value: unknown): unknown {
  const isObject = typeof value === "object" && value !== null;
  return isObject ? Object.fromEntries(fields(value).slice(0, 1)) : value;
}

/** A reading that is not finite is ignored and not refused, as is one with no name. */
export function inputJson(input: Input): string {
  const meant = variant(input) as { metric?: Metric } | null;
  const value = meant?.metric?.value;
  const isUnsound = typeof value === "number" && !Number.isFinite(value);
  return json(isUnsound ? { metric: { name: "", value: 0 } } : meant);
}

/** It is written afresh, since a store may have turned `1000` into `1000.0`. */
export function savedJson(saved: string): string {
  const text = string(saved, "a saved run").replace(/^\uFEFF/, "");
  try {
    return json(JSON.parse(text));
  } catch (cause) {
    const { message } = cause as Error;
    throw new Error(`the saved run is cut short or damaged: ${message}`, { cause });
  }
}
