// Entries and settings on their way into the logbook, and out of it.

import { fromJson } from "../device/storage";
import { type Athlete, asAthlete } from "./athlete";
import { changeAthlete } from "./editing";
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
import { change, notify, state } from "./store";

const FORMAT = "wodloop-logbook";
const VERSION = 1;
/** Several times what a browser's storage holds. */
const MOST_BYTES = 50 * 2 ** 20;

/** What a file has. An entry that is damaged is null. */
interface Contents {
  entries: (Entry | null)[];
  athlete: Athlete;
}

export function removeWithUndo(entry: Entry, title: string): void {
  removeEntry(entry);
  const run = (): void => {
    if (writeEntry(entry)) change({ notice: null });
  };
  notify(`${title} is deleted.`, { label: "Undo", run });
}

export function exportLogbook(): File {
  const { athlete } = state;
  const text = JSON.stringify({ format: FORMAT, version: VERSION, entries: entries(), athlete });
  const name = `wodloop-logbook-${new Date().toISOString().slice(0, 10)}.json`;
  return new File([text], name, { type: "application/json" });
}

/** Adds the runs of a logbook, or one saved run, and says what came of it. It replaces nothing. */
export async function importLogbook(file: File): Promise<string> {
  if (file.size > MOST_BYTES) return "Nothing was imported: the file is larger than 50 MiB.";
  let found: Contents;
  try {
    found = contentsOf(await file.text());
  } catch (error) {
    return `Nothing was imported: ${(error as Error).message}.`;
  }
  const outcomes = found.entries.map((entry) =>
    entry !== null && opens(entry) ? merge(entry) : "damaged",
  );
  const count = (outcome: string): number => outcomes.filter((it) => it === outcome).length;
  const remarks = [
    ["Already in the logbook", count("known")],
    ["Here already with another result, and now with both to choose from", count("differs")],
    ...takeOnSettings(found.athlete),
    ["Damaged, and left out", count("damaged")],
    ["Shown, but not saved for want of room", count("unsaved")],
  ] as const;
  const shown = [["Runs imported", count("added")], ...remarks.filter(([, number]) => number > 0)];
  return shown.map(([what, number]) => `${what}: ${number}.`).join(" ");
}

/** Takes on the settings that are not set here. It counts those, and the ones that differ. */
function takeOnSettings(given: Athlete): [string, number][] {
  const own = state.athlete;
  let [taken, differing] = [0, 0];
  const settle = <T>(mine: T | null, theirs: T | null): T | null => {
    if (theirs !== null && mine === null) taken++;
    else if (theirs !== null && JSON.stringify(mine) !== JSON.stringify(theirs)) differing++;
    return mine ?? theirs;
  };
  const joined = <T>(mine: [string, T][], theirs: [string, T][]): [string, T][] => {
    const all = new Map(mine);
    for (const [name, it] of theirs) all.set(name, settle(all.get(name) ?? null, it) as T);
    return [...all];
  };
  changeAthlete({
    division: settle(own.division, given.division),
    level: settle(own.level, given.level),
    unit: settle(own.unit, given.unit),
    bodyweight: settle(own.bodyweight, given.bodyweight),
    speaks: settle(own.speaks, given.speaks),
    maxes: joined(own.maxes, given.maxes),
    picks: joined(own.picks, given.picks),
  });
  return [
    ["Maxes and settings imported", taken],
    ["Maxes and settings that differ, and stay as they are here", differing],
  ];
}

function contentsOf(text: string): Contents {
  const data = fromJson(text) as Record<string, unknown> | null;
  if (data === null) throw new Error("the file is not JSON, or is cut short");
  if (data.inputs !== undefined) return { entries: [entryOfSaved(text)], athlete: asAthlete(null) };
  if (data.format !== FORMAT || !Array.isArray(data.entries))
    throw new Error("the file is not a wodloop logbook");
  if (data.version !== VERSION) throw new Error("the logbook is from a later release");
  return { entries: data.entries.map(asEntry), athlete: asAthlete(data.athlete) };
}

function opens({ run, others }: Entry): boolean {
  try {
    for (const saved of [run, ...others]) restore(saved).free();
    return true;
  } catch {
    return false;
  }
}
