// Changes one statement of a program, which a path picks. No call changes the program that it is given.

import type { Program, Statement, StatementSpan } from "../generated/types.js";
import { string, whole } from "./checks.js";
import { pack, packProgram } from "./incoming.js";
import type { ParsedLevel } from "./scripts.js";
import { wasm } from "./wasm.js";

/** A position from 0 for each level, outermost first. Plan lines and warnings give theirs. */
export type Path = readonly number[];

function put(program: Program, path: Path, added: Program | Statement, replaces: boolean): Program {
  const own =
    added && typeof added === "object" && "statements" in added ? added : { statements: [added] };
  return wasm().put(packProgram(program), pack(path), packProgram(own), replaces) as Program;
}

/** The statement at `path`, as a program of its own. */
export function statement(program: Program, path: Path): Program {
  return wasm().statement(packProgram(program), pack(path)) as Program;
}

/** A copy with `added` in the place of the statement at `path` and its notes. */
export function replace(program: Program, path: Path, added: Program | Statement): Program {
  return put(program, path, added, true);
}

/** A copy with `added` before the statement at `path`. One past the last position adds to the end. */
export function insert(program: Program, path: Path, added: Program | Statement): Program {
  return put(program, path, added, false);
}

/** A copy without the statement at `path` and its notes. */
export function remove(program: Program, path: Path): Program {
  return wasm().remove(packProgram(program), pack(path)) as Program;
}

/**
 * A copy in which the step at `path` has the movement `name`, less what does not fit that movement.
 *
 * `movement` picks one of several that the step joins, from 0.
 */
export function swap(program: Program, path: Path, name: string, movement: number = 0): Program {
  const [position, own] = [whole(movement, "the movement"), string(name, "the name")];
  return wasm().swap(packProgram(program), pack(path), position, own) as Program;
}

/** Where the statement at `path` is written in a text that was parsed with `spans`, or null. */
export function span(parsed: ParsedLevel, path: Path): StatementSpan["span"] | null {
  if (!parsed.spans) throw new Error("there are no spans: parse with `{ spans: true }`");
  let found: Partial<StatementSpan> | undefined = { inside: parsed.spans };
  for (const position of path) found = found?.inside?.[position];
  return found?.span ?? null;
}
