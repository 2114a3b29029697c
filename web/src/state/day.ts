// The text in the editor, what the engine makes of it, and the drafts that it has replaced.

import type { Diagnostic, ParsedLevel, Program } from "wodloop/init";
import { ParseError, parse } from "wodloop/init";
import { fromJson, recall, recallOfThisTab } from "../device/storage";

export interface Day {
  script: string;
  /** There is none if the script has errors. */
  program: Program | null;
  /** Errors come first. */
  diagnostics: Diagnostic[];
  /** The names of the levels that it offers. */
  levels: string[];
}

const FILES: Record<string, string> = import.meta.glob("../../../examples/workouts/*.wod", {
  query: "?raw",
  import: "default",
  eager: true,
});

export const CLASSICS: string[] = Object.values(FILES);

export function readDay(script: string, level: string | null): Day {
  try {
    const parsed = parse(script);
    const nameOf = ({ program }: ParsedLevel): string => program.level?.name ?? "";
    const own = parsed.levels.find((it) => nameOf(it).toLowerCase() === level?.toLowerCase());
    const { program, warnings } = own ?? parsed;
    return { script, program, diagnostics: warnings, levels: parsed.levels.map(nameOf) };
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    const isWarning = (it: Diagnostic): number => Number(it.severity !== "error");
    const diagnostics = error.diagnostics.toSorted((a, b) => isWarning(a) - isWarning(b));
    return { script, program: null, diagnostics, levels: [] };
  }
}

export function recallScript(): string {
  return (
    recallOfThisTab("script") ??
    recall("script") ??
    FILES["../../../examples/workouts/dt.wod"] ??
    ""
  );
}

/** The latest comes first. */
export function recallDrafts(): string[] {
  const drafts = fromJson(recall("drafts"));
  return Array.isArray(drafts) ? drafts.map(String) : [];
}
