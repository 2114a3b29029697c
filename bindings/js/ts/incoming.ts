// Writes what the host gives as bytes for src/values/incoming.rs. `JSON.stringify` would call any `toJSON`,
// write NaN or a Map as nothing, and leave the engine a text to parse.

import type { Lift, Score } from "../generated/types.js";
import { string } from "./checks.js";
import { END, FALSE, LIST, NULL, NUMBER, OBJECT, STRING, TRUE } from "./tags.js";

/** The engine reads no deeper. A circle ends here too. */
const DEEPEST = 127;

/** The room that is kept between calls, which is enough for a class day. */
const KEPT_BYTES = 1 << 15;

const encoder = new TextEncoder();
let bytes: Uint8Array = new Uint8Array(KEPT_BYTES);
let view: DataView = new DataView(bytes.buffer);
let length = 0;

/** The own fields of `value`, and of all that it holds. */
export function pack(value: unknown, keepsNulls: boolean = true): Uint8Array {
  // A getter may call the engine, and then what it packs comes after what is here so far.
  const start = length;
  try {
    put(value, 1, keepsNulls);
    return bytes.slice(start, length);
  } finally {
    length = start;
    if (start === 0 && bytes.length > KEPT_BYTES) resize(KEPT_BYTES);
  }
}

/** Most fields of a program are null, which is the same as left out, and quicker so. */
export function packProgram(program: unknown): Uint8Array {
  return pack(program, false);
}

function resize(size: number): void {
  const written = bytes.subarray(0, length);
  bytes = new Uint8Array(size);
  bytes.set(written);
  view = new DataView(bytes.buffer);
}

/** Writes `tag`, and makes `room` after it. */
function open(tag: number, room: number = 0): void {
  if (length + room >= bytes.length) resize(2 * (length + room));
  bytes[length++] = tag;
}

function put(value: unknown, depth: number, keepsNulls: boolean): void {
  if (value === null || value === undefined) open(NULL);
  else if (typeof value === "string") putText(value);
  else if (typeof value === "boolean") open(value ? TRUE : FALSE);
  else if (typeof value === "number") putNumber(value);
  else if (typeof value !== "object") throw new TypeError(`a ${typeof value} is not plain data`);
  else if (depth > DEEPEST) throw new Error("the data is nested too deeply");
  else putNested(value, depth + 1, keepsNulls);
}

function putNested(value: object, depth: number, keepsNulls: boolean): void {
  if (Array.isArray(value)) {
    open(LIST);
    for (const item of value) put(item, depth, keepsNulls);
  } else {
    open(OBJECT);
    const fields = value instanceof Map ? Object.fromEntries(value) : value;
    const names = Object.keys(fields);
    // A lone field is a variant, whose value may be null.
    const blank = keepsNulls || names.length === 1 ? undefined : null;
    for (const name of names) {
      const inner: unknown = fields[name];
      if (inner === undefined || inner === blank) continue;
      putText(name);
      put(inner, depth, keepsNulls);
    }
  }
  open(END);
}

function putNumber(number: number): void {
  if (Number.isFinite(number)) {
    open(NUMBER, 8);
    view.setFloat64(length, number, true);
    length += 8;
  } else {
    // JSON has no such number, and the engine then says what it expected.
    putText(String(number));
  }
}

function putText(text: string): void {
  open(STRING, 4 + 3 * text.length);
  const [start, into] = [length + 4, bytes];
  // Most text is a field's name, for which a call of the encoder costs more than the copy.
  let size = 0;
  for (; size < text.length && text.charCodeAt(size) < 128; size++)
    into[start + size] = text.charCodeAt(size);
  if (size < text.length) size = encoder.encodeInto(text, into.subarray(start)).written;
  view.setUint32(length, size, true);
  length = start + size;
}

/** The fields of a score that are objects. Its splits play no part in its rank. */
export const NESTED: readonly string[] = ["load", "distance", "total_of"] satisfies (keyof Score)[];

/** What ranks a score and any `lifts`, without the objects that a leaderboard may have put on it. */
export function ranked(score: Score, lifts?: Lift[]): object {
  const kept: Record<string, unknown> = {};
  for (const name of Object.keys(score)) {
    const inner: unknown = score[name as keyof Score];
    const isPlain = ["string", "number", "boolean"].includes(typeof inner);
    if (isPlain || (inner && NESTED.includes(name))) kept[name] = inner;
  }
  return Object.assign(kept, { splits: [], lifts });
}

/** Packs the JSON text of a saved run. */
export function packSaved(saved: string): Uint8Array {
  const text = string(saved, "a saved run").replace(/^\uFEFF/, "");
  try {
    const run: unknown = JSON.parse(text);
    // A store may have sorted the keys, and a newer version is named only if it comes first.
    return pack(run?.constructor === Object ? { version: undefined, ...run } : run);
  } catch (cause) {
    const { message } = cause as Error;
    throw new Error(`the saved run is cut short or damaged: ${message}`, { cause });
  }
}
