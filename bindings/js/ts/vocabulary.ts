// A host's own words, and the movements that are known by name.

import type { KnownMovement, Vocabulary } from "../generated/types.js";
import { string } from "./checks.js";
import { pack } from "./incoming.js";
import { type ParseSettings, parsedFrom, type WithDays } from "./scripts.js";
import { wasm } from "./wasm.js";

function english(): ReturnType<typeof wasm> {
  if ("parse_with" in wasm()) return wasm();
  throw new Error("wodloop/core has no vocabulary: import `wodloop` for that");
}

/** Like `parse`, with the words of `vocabulary` too. */
export function parseWith(
  text: string,
  vocabulary: Vocabulary,
  settings?: ParseSettings,
): WithDays {
  return parsedFrom(
    english().parse_with(string(text, "the script"), pack(vocabulary), settings?.spans === true),
  );
}

/** The movements of `vocabulary`, and then those of the catalogue. */
export function knownMovements(vocabulary: Vocabulary = {}): KnownMovement[] {
  return english().known_movements(pack(vocabulary)) as KnownMovement[];
}

/** The movement that all of `name` stands for, or null. */
export function lookUp(name: string, vocabulary: Vocabulary = {}): KnownMovement | null {
  return english().look_up(string(name, "the name"), pack(vocabulary)) as KnownMovement | null;
}
