// Reads a program from JSON, and finds each statement that is at fault.

import type { Diagnostic, Program, Statement } from "../generated/types.js";
import { string } from "./checks.js";
import { ParseError } from "./errors.js";
import { type WithDays, warnings } from "./scripts.js";
import { wasm } from "./wasm.js";

/** Each fault costs one more reading of the program. */
const MOST_FAULTS = 20;
const SOUND: Statement = { rest: { timer: { count_up: null } } };

/** Reads a program from JSON text. Throws a {@link ParseError} with a fault for each bad statement. */
export function parseJson(text: string): WithDays {
  const [program, faults]: [Program, Diagnostic[]] = [data(string(text, "the JSON")), []];
  // A package that is not loaded is no fault of the program.
  wasm();
  while (faults.length < MOST_FAULTS) {
    try {
      const own = { program, warnings: warnings(program) };
      if (faults.length === 0) return { ...own, levels: program.level ? [own] : [], days: [] };
      break;
    } catch (error) {
      const { message } = error as Error;
      const path = pathIn(message);
      const place = `statements[${path?.join("].loop.body[")}]`;
      faults.push(fault("bad-program", message.replace(/^statement [\d.]+/, place), path));
      if (path === null) break;
      // The engine stops at the first fault, so that statement makes way for a sound one.
      const inside = (body: Statement[], at: number): Statement[] =>
        (body[at] as Extract<Statement, { loop: unknown }>).loop.body;
      path.slice(0, -1).reduce(inside, program.statements)[path.at(-1) as number] = SOUND;
    }
  }
  throw new ParseError(faults);
}

function data(text: string): Program {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, "")) as Program;
  } catch (error) {
    throw new ParseError([
      fault("bad-json", `this is not JSON: ${(error as Error).message}`, null),
    ]);
  }
}

/** The path of the statement that the engine's `message` opens with, in either of its spellings. */
function pathIn(message: string): number[] | null {
  const fields = /^statements\[\d+\](\.loop\.body\[\d+\])*/.exec(message);
  const numbered = /^statement [\d.]+:/.exec(message);
  const positions = (fields ?? numbered)?.[0].match(/\d+/g);
  return positions?.map((it) => Number(it) - (fields ? 0 : 1)) ?? null;
}

function fault(code: string, message: string, path: number[] | null): Diagnostic {
  const help = "wodloop/schema.json has each field and its bounds; times are in milliseconds";
  const place = { line: 1, column: 1, span: { start: 0, end: 0 } };
  return { severity: "error", code, message, help, ...place, path, fixes: [] };
}
