// Each run has a key of its own in the storage from its start, so no run can replace another.

import { Runtime, type Status } from "wodloop/init";
import { fromJson, keep, keysAfter, recall } from "../device/storage";

/** A saved run, in the engine's format. */
export type Saved = { seen_ms: number; inputs: { at_ms: number }[] };

export interface Entry {
  id: string;
  /** When it began, in Unix time. */
  date: number;
  /** When its timer was last pressed. */
  touched: number;
  /** Whether it had ended by then, or never had a timer. */
  over: boolean;
  /** The text that it was read from, if that is known. */
  script: string | null;
  run: Saved;
  /** Its other results, which the athlete can go back to. */
  others: Saved[];
}

/** An entry stays one object until it changes, so that what is worked out from it can be kept. */
const known = new Map<string, { text: string; entry: Entry | null }>();

export function readEntry(id: string): Entry | null {
  const text = recall(`log:${id}`);
  if (text === null) return null;
  if (known.get(id)?.text !== text) known.set(id, { text, entry: asEntry(fromJson(text)) });
  return known.get(id)?.entry ?? null;
}

/** Says whether it was written. */
export function writeEntry(entry: Entry): boolean {
  const text = JSON.stringify(entry);
  known.set(entry.id, { text, entry });
  return keep(`log:${entry.id}`, text);
}

export function removeEntry({ id }: Entry): void {
  keep(`log:${id}`, null);
}

/** The latest comes first. */
export function entries(): Entry[] {
  return keysAfter("log:")
    .flatMap((id) => readEntry(id) ?? [])
    .sort((a, b) => b.date - a.date);
}

/** `value` if it has the fields of an entry. Only restoring tells whether its runs are sound. */
export function asEntry(value: unknown): Entry | null {
  const { id, date, touched, over, script, run, others } = (value ?? {}) as Entry;
  const isSound =
    typeof id === "string" &&
    [date, touched].every(
      (it) => typeof it === "number" && !Number.isNaN(new Date(it).getTime()),
    ) &&
    (script === null || typeof script === "string") &&
    Array.isArray(others);
  return isSound ? { id, date, touched, over: over === true, script, run, others } : null;
}

/** Throws if it is damaged. */
export function restore(run: Saved): Runtime {
  return Runtime.restore(JSON.stringify(run));
}

export function isUnderWay(run: { status: Status } | null): boolean {
  return run?.status === "running" || run?.status === "paused";
}

export function isOver(runtime: Runtime): boolean {
  return runtime.status() === "finished" || runtime.status() === "aborted";
}

/** An entry for a bare saved run, as the first release and the command line keep one. It throws if that is damaged. */
export function entryOfSaved(text: string): Entry {
  const runtime = Runtime.restore(text);
  const [run, over] = [JSON.parse(text) as Saved, isOver(runtime)];
  runtime.free();
  const date = run.inputs[0]?.at_ms ?? run.seen_ms;
  const entry = asEntry({
    id: `saved-${date}`,
    date,
    touched: run.seen_ms,
    over,
    script: null,
    run,
    others: [],
  });
  if (entry === null) throw new Error("the saved run has no date");
  return entry;
}

/** Adds `entry`. Where the logbook has it already, what differs is kept as another result. */
export function merge(entry: Entry): "added" | "known" | "differs" | "unsaved" {
  const own = readEntry(entry.id);
  if (own === null) return writeEntry(entry) ? "added" : "unsaved";
  const textOf = (run: Saved): string => JSON.stringify({ ...run, seen_ms: 0 });
  const seen = new Set([own.run, ...own.others].map(textOf));
  const news = [...(entry.over ? [entry.run] : []), ...entry.others].filter(
    (it) => !seen.has(textOf(it)),
  );
  if (news.length === 0) return "known";
  const [latest, ...rest] = news as [Saved, ...Saved[]];
  const merged =
    own.over || !entry.over
      ? { ...own, others: [...own.others, ...news] }
      : { ...entry, run: latest, others: [...own.others, ...rest] };
  if (!writeEntry(merged)) return "unsaved";
  return own.over ? "differs" : "added";
}
