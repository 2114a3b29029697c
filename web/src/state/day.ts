// The text in the editor, what the engine makes of it, and the drafts that it has replaced.

import type { Diagnostic, ParsedDay, ParsedLevel, Program } from "wodloop/init";
import { ParseError, parse } from "wodloop/init";
import { fromJson, recall, recallOfThisTab } from "../device/storage";

export interface Day {
  script: string;
  /** There is none if the script is blank, or has errors. */
  program: Program | null;
  /** What was read for the day and the level that are picked. */
  reading: ParsedLevel | null;
  /** Errors come first. */
  diagnostics: Diagnostic[];
  /** The names of the levels that it offers. */
  levels: string[];
  /** The days of a week, and the one that is picked. One workout alone has none. */
  days: ParsedDay[];
  picked: ParsedDay | null;
}

export const BLANK_DAY: Day = {
  script: "",
  program: null,
  reading: null,
  diagnostics: [],
  levels: [],
  days: [],
  picked: null,
};

const FILES: Record<string, string> = import.meta.glob("../../../examples/workouts/*.wod", {
  query: "?raw",
  import: "default",
  eager: true,
});

export const CLASSICS: string[] = Object.values(FILES);

export function readDay(script: string, level: string | null): Day {
  if (script.trim() === "") return { ...BLANK_DAY, script };
  try {
    const parsed = parse(script, { spans: true });
    const days = parsed.days.length > 1 ? parsed.days : [];
    const candidates = [days[Number(recallOfThisTab("day") || -1)], ...days];
    const picked = candidates.find((it) => it?.workout) ?? null;
    const workout = picked?.workout ?? parsed;
    const nameOf = ({ program }: ParsedLevel): string => program.level?.name ?? "";
    const own = workout.levels.find((it) => nameOf(it).toLowerCase() === level?.toLowerCase());
    const reading = own ?? workout;
    // The page shows the other days, so it needs no warning that there are some.
    const diagnostics = reading.warnings.filter(({ code }) => code !== "days");
    const levels = workout.levels.map(nameOf);
    return { script, program: reading.program, reading, diagnostics, levels, days, picked };
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    const isWarning = (it: Diagnostic): number => Number(it.severity !== "error");
    const diagnostics = error.diagnostics.toSorted((a, b) => isWarning(a) - isWarning(b));
    return { ...BLANK_DAY, script, diagnostics };
  }
}

/** The text of the workout that is shown, which in a week is that of one day. */
export function textOf({ script, picked }: Day): string {
  return picked?.text ?? script;
}

export function recallScript(): string {
  return recallOfThisTab("script") ?? recall("script") ?? "";
}

/** The latest comes first. */
export function recallDrafts(): string[] {
  const drafts = fromJson(recall("drafts"));
  return Array.isArray(drafts) ? drafts.map(String) : [];
}
