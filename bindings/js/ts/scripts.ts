// Reads, colours and prints scripts.

import type { Diagnostic, Fix, Highlight, Program, StatementSpan } from "../generated/types.js";
import { nameOrNumber, string } from "./checks.js";
import { found, ParseError } from "./errors.js";
import { packProgram } from "./incoming.js";
import { wasm } from "./wasm.js";

/** A script as it is read for one of its levels. */
export interface ParsedLevel {
  /** Plain data, which can be stored or built by hand, and needs no freeing. */
  program: Program;
  /** Where it may have been misunderstood. Show these to the user. */
  warnings: Diagnostic[];
  /** Where each statement of `program` is written, if that was asked for. `span` finds one. */
  spans?: StatementSpan[];
}

/** A script that can run, as it is read for its default level on its first day of work. */
export interface Parsed extends ParsedLevel {
  /** Each level that it offers, in the order written. `program.level` names it. */
  levels: ParsedLevel[];
  /** Each day that it names, in the order written. */
  days?: ParsedDay[];
}

/** What a parser gives, which always lists its days. */
export type WithDays = Parsed & { days: ParsedDay[] };

export interface ParseSettings {
  /** Whether to give the `spans` of the statements, which an editor needs and a timer does not. */
  spans?: boolean;
}

/** One day of a script that names its days. */
export interface ParsedDay {
  name: string;
  /** Its workout, or null on a rest day. */
  workout: Parsed | null;
  /** What is written under a rest day. */
  notes: string[];
  /** Its lines as they are written, under any that stand above all the days. Give this to a translation. */
  text?: string;
  /** Whether it has no workout, though it has lines that do not say that it is a rest day. */
  is_unread?: boolean;
}

/** What the engine has read, or else it throws the errors. */
export function parsedFrom(outcome: unknown): WithDays {
  const [parsed, errors] = outcome as [WithDays, Diagnostic[] | null];
  if (errors !== null) throw new ParseError(errors);
  for (const { workout } of parsed.days) if (workout) shareDefaultLevel(workout);
  const first = parsed.days.find((it) => it.workout)?.workout;
  if (first) parsed.program = first.program;
  for (const [index, level] of parsed.levels.entries())
    level.program = first?.levels[index]?.program ?? level.program;
  shareDefaultLevel(parsed);
  return parsed;
}

/** A program that is given in two places is one object, so that an edit shows in both. */
function shareDefaultLevel({ program, levels }: Parsed): void {
  const own = levels.find((it) => it.program.level?.name === program.level?.name);
  if (own) own.program = program;
}

/** Reads a workout, or throws a {@link ParseError}. In `wodloop/core` it reads no English. */
export function parse(text: string, settings?: ParseSettings): WithDays {
  return parsedFrom(wasm().parse(string(text, "the script"), false, settings?.spans === true));
}

/** Reads a workout in the strict grammar of the compact form, or throws a {@link ParseError}. */
export function parseStrict(text: string, settings?: ParseSettings): WithDays {
  return parsedFrom(wasm().parse(string(text, "the script"), true, settings?.spans === true));
}

/** The programs of one day of `workout`, and those of `days`, as the engine takes them. */
export function programsOf(workout: Parsed | Program, days: ParsedDay[] = []): object {
  const { program = workout, levels } = workout as Partial<Parsed>;
  return {
    program,
    levels: (levels ?? []).map((it) => it.program),
    days: days.map((it) => ({ ...it, workout: it.workout && programsOf(it.workout) })),
  };
}

/** One level, by its number from 1, its name or a part of that. Throws a `NotFoundError`. */
export function level(parsed: Parsed, name: string | number): ParsedLevel {
  const position = wasm().level(packProgram(programsOf(parsed)), nameOrNumber(name, "the level"));
  return parsed.levels[found<number>(position)] as ParsedLevel;
}

/** One day. It is named, and refused, as a {@link level} is. */
export function day(parsed: Parsed, name: string | number): ParsedDay {
  const days = parsed.days ?? [];
  const named = days.map((it) => ({ ...it, workout: null }));
  const position = wasm().day(
    packProgram(programsOf(parsed, named)),
    nameOrNumber(name, "the day"),
  );
  return days[found<number>(position)] as ParsedDay;
}

/** A strict script that parses back to `workout`, with all the days and levels that it has. */
export function format(workout: Parsed | Program): string {
  const { program, days } = (workout ?? {}) as Partial<Parsed>;
  return program
    ? wasm().format_all(packProgram(programsOf(workout, days ?? [])))
    : wasm().format(packProgram(workout));
}

/** What is doubtful in a program that was built or stored as data. `parse` gives these by itself. */
export function warnings(program: Program): Diagnostic[] {
  return wasm().warnings(packProgram(program)) as Diagnostic[];
}

/** `text` with the edits of one of the `fixes` of its warnings. */
export function applyFix(text: string, { edits }: Fix): string {
  const edited = (before: string, { span, text }: Fix["edits"][number]): string =>
    before.slice(0, span.start) + text + before.slice(span.end);
  return edits.reduceRight(edited, string(text, "the script"));
}

/** The spans to colour in `text`, in UTF-16 units. */
export function highlight(text: string): Highlight[] {
  return wasm().highlight(string(text, "the script")) as Highlight[];
}
