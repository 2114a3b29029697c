// Builds a plain value from the cells that src/values/outgoing.rs writes.

import { shapes } from "./shapes.js";
import { END, FALSE, FIRST_SHAPE, LIST, NULL, NUMBER, OBJECT, STRING, TRUE } from "./tags.js";

const END_CELL = -1 - END;
const FIRST_NAME = FIRST_SHAPE + shapes.length;
const decoder = new TextDecoder();

/** The names of fields and variants, by their places in the engine's memory. */
const names = new Map<number, string>();

// What is being read, and how far. Nothing here calls the engine, so one value is read at a time.
let cells: Float64Array;
let text: string;
let cell: number;
let unit: number;

/** The engine calls this. `written` is a view of its memory, and `strings` has all but the names. */
export function unpack(written: Float64Array, strings: string): unknown {
  cells = written;
  text = strings;
  cell = unit = 0;
  const all = value();
  text = "";
  return all;
}

function value(): unknown {
  const number = cells[cell++] as number;
  if (number >= 0) return number;
  const tag = (-1 - number) >>> 0;
  switch (tag) {
    case NULL:
      return null;
    case FALSE:
    case TRUE:
      return tag === TRUE;
    case NUMBER:
      return cells[cell++];
    case STRING:
      return string();
    case LIST:
      return list();
    case OBJECT:
      return object();
    default:
      return tag < FIRST_NAME ? shapes[tag - FIRST_SHAPE]?.(value) : name(tag);
  }
}

function string(): string {
  const start = unit;
  unit += cells[cell++] as number;
  return text.slice(start, unit);
}

function list(): unknown[] {
  const items: unknown[] = [];
  while (cells[cell] !== END_CELL) items.push(value());
  cell++;
  // An array that has grown keeps room for more, which a long history cannot afford.
  return items.length === 1 ? [items[0]] : items;
}

function object(): object {
  let fields: Record<string, unknown> = {};
  while (cells[cell] !== END_CELL) {
    const key = value() as string;
    // An athlete may give a lift any name, and assigning this one would set the prototype.
    if (key === "__proto__") fields = { ...fields, [key]: value() };
    else fields[key] = value();
  }
  cell++;
  return fields;
}

/** `place` is 256 times its address, plus its length. */
function name(place: number): string {
  const known = names.get(place);
  if (known !== undefined) return known;
  const decoded = decoder.decode(new Uint8Array(cells.buffer, place >>> 8, place & 255));
  names.set(place, decoded);
  return decoded;
}
