// Entries on their way into the logbook, and out of it.

import { fromJson } from "../device/storage";
import {
  asEntry,
  type Entry,
  entries,
  entryOfSaved,
  merge,
  removeEntry,
  restore,
  writeEntry,
} from "./logbook";
import { change, notify } from "./store";

const FORMAT = "wodloop-logbook";
const VERSION = 1;
/** Several times what a browser's storage holds. */
const MOST_BYTES = 50 * 2 ** 20;

export function removeWithUndo(entry: Entry, title: string): void {
  removeEntry(entry);
  const run = (): void => {
    if (writeEntry(entry)) change({ notice: null });
  };
  notify(`${title} is deleted.`, { label: "Undo", run });
}

export function exportLogbook(): File {
  const text = JSON.stringify({ format: FORMAT, version: VERSION, entries: entries() });
  const name = `wodloop-logbook-${new Date().toISOString().slice(0, 10)}.json`;
  return new File([text], name, { type: "application/json" });
}

/** Adds the runs of a logbook, or one saved run, and says what came of it. It replaces nothing. */
export async function importLogbook(file: File): Promise<string> {
  if (file.size > MOST_BYTES) return "Nothing was imported: the file is larger than 50 MiB.";
  let found: (Entry | null)[];
  try {
    found = entriesIn(await file.text());
  } catch (error) {
    return `Nothing was imported: ${(error as Error).message}.`;
  }
  const outcomes = found.map((entry) =>
    entry !== null && opens(entry) ? merge(entry) : "damaged",
  );
  const count = (outcome: string): number => outcomes.filter((it) => it === outcome).length;
  const remarks = [
    ["Already in the logbook", count("known")],
    ["Damaged, and left out", count("damaged")],
    ["Shown, but not saved for want of room", count("unsaved")],
  ] as const;
  const shown = [["Runs imported", count("added")], ...remarks.filter(([, number]) => number > 0)];
  return shown.map(([what, number]) => `${what}: ${number}.`).join(" ");
}

function entriesIn(text: string): (Entry | null)[] {
  const data = fromJson(text) as Record<string, unknown> | null;
  if (data === null) throw new Error("the file is not JSON, or is cut short");
  if (data.inputs !== undefined) return [entryOfSaved(text)];
  if (data.format !== FORMAT || !Array.isArray(data.entries))
    throw new Error("the file is not a wodloop logbook");
  if (data.version !== VERSION) throw new Error("the logbook is from a later release");
  return data.entries.map(asEntry);
}

function opens({ run, others }: Entry): boolean {
  try {
    for (const saved of [run, ...others]) restore(saved).free();
    return true;
  } catch {
    return false;
  }
}
