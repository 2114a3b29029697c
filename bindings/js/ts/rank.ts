// Compares scores without a call of the engine for each pair, of which a sort has many.

import type { Score } from "../generated/types.js";
import { pack, ranked } from "./incoming.js";
import { wasm } from "./wasm.js";

/** The engine's key for each score, and the values that the score had when that was asked for. */
const known = new WeakMap<Score, { values: unknown[]; key: number[] }>();

function keyOf(score: Score): number[] {
  const { load, distance } = score;
  const values: unknown[] = Object.values(score);
  values.push(load?.amount, load?.unit, distance?.amount, distance?.unit);
  const old = known.get(score);
  if (old?.values.length === values.length && old.values.every((it, at) => it === values[at]))
    return old.key;
  const key = wasm().rank_key(pack(ranked(score))) as number[];
  known.set(score, { values, key });
  return key;
}

/** Orders scores of one part for a leaderboard, best first: `scores.sort(rank)`. */
export function rank(first: Score, second: Score): number {
  const [own, other] = [keyOf(first), keyOf(second)];
  const at = own.findIndex((it, at) => it !== other[at]);
  return Math.sign((own[at] ?? 0) - (other[at] ?? 0));
}
