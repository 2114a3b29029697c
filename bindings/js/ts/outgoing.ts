// Builds a plain value from the cells that src/values/outgoing.rs writes.

import { END, LIST, NULL, NUMBER, OBJECT, STRING, TRUE } from "./tags.js";

const decoder = new TextDecoder();

/** The names of fields and variants, by their places in the engine's memory. */
const names = new Map<number, string>();

/** The engine calls this. `cells` is a view of its memory, and `text` has all the other strings. */
export function unpack(cells: Float64Array, text: string): unknown {
  let [cell, unit] = [0, 0];

  function value(): unknown {
    const tag = (cells[cell++] as number) >>> 0;
    if (tag > END) return names.get(tag) ?? decodeName(tag, cells.buffer);
    if (tag === NULL) return null;
    if (tag === NUMBER) return cells[cell++];
    if (tag === OBJECT) return object();
    if (tag === LIST) return list();
    if (tag !== STRING) return tag === TRUE;
    const start = unit;
    unit += cells[cell++] as number;
    return text.slice(start, unit);
  }

  function list(): unknown[] {
    const items: unknown[] = [];
    while (cells[cell] !== END) items.push(value());
    cell++;
    return items;
  }

  /** The name in the cell that was just taken, if it is not known yet or is the key of a map. */
  function newName(): string {
    cell--;
    return value() as string;
  }

  function object(): object {
    let fields: Record<string, unknown> = {};
    while (cells[cell] !== END) {
      const name = names.get((cells[cell++] as number) >>> 0) ?? newName();
      // An athlete may give a lift any name, and assigning this one would set the prototype.
      if (name === "__proto__") fields = { ...fields, [name]: value() };
      else fields[name] = value();
    }
    cell++;
    return fields;
  }

  return value();
}

/** `place` is 256 times its address, plus its length. */
function decodeName(place: number, memory: ArrayBufferLike): string {
  const name = decoder.decode(new Uint8Array(memory, place >>> 8, place & 255));
  names.set(place, name);
  return name;
}
