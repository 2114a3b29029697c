// Compares scores without a call of the engine for each pair, of which a sort has many.

import type { Score } from "../generated/types.js";
import { NESTED, pack, ranked } from "./incoming.js";
import { wasm } from "./wasm.js";

/** The engine's key for each score, and the names and values that the score had when it was made. */
const known = new WeakMap<Score, { fields: unknown[]; key: number[] }>();

/** The names and values of `value`, and those of each object in it that bears on a rank. */
function addFields(value: object, fields: unknown[]): unknown[] {
  for (const name in value) {
    const inner: unknown = value[name as keyof object];
    fields.push(name, inner);
    if (typeof inner === "object" && inner && NESTED.includes(name)) addFields(inner, fields);
  }
  return fields;
}

function keyOf(score: Score): number[] {
  const [fields, old] = [addFields(score, []), known.get(score)];
  if (old?.fields.length === fields.length && old.fields.every((it, at) => it === fields[at]))
    return old.key;
  const key = wasm().rank_key(pack(ranked(score))) as number[];
  known.set(score, { fields, key });
  return key;
}

/** Orders scores of one part for a leaderboard, best first: `scores.sort(rank)`. */
export function rank(first: Score, second: Score): number {
  const [own, other] = [keyOf(first), keyOf(second)];
  const at = own.findIndex((it, at) => it !== other[at]);
  return Math.sign((own[at] ?? 0) - (other[at] ?? 0));
}
