// What the entries of the logbook come to. None of it is stored.

import type { Runtime, Score, Status } from "wodloop/init";
import { plan, rank } from "wodloop/init";
import { type Entry, entries, isOver, isUnderWay, restore, type Saved } from "./logbook";

const MOST_LINES = 12;

export interface Summary {
  title: string;
  /** The first lines of its plan. */
  work: string;
  status: Status;
  scores: Score[];
  /** For each score, what the scores of the same work share. */
  keys: string[];
}

/** A score of the logbook. */
export interface Mark {
  entry: Entry;
  score: Score;
}

const summaries = new WeakMap<Saved, Summary>();

function summarize(runtime: Runtime): Summary {
  const [program, options] = [runtime.program(), runtime.options()];
  const { title, level, sections } = plan(program, options);
  const scores = runtime.scores({ maxSplits: 0 });
  const lone = sections.length === 1 ? sections[0]?.label : null;
  const lines = sections.flatMap((it) => it.lines).slice(0, MOST_LINES);
  return {
    title: [title ?? lone ?? "Workout", title && lone, level?.name].filter(Boolean).join(" · "),
    work: lines.map(({ text }) => text).join(" · "),
    status: runtime.status(),
    scores,
    // A load with no unit cannot be compared with one that has.
    keys: runtime.workKeys().map((key, it) => `${scores[it]?.load?.unit === "unstated"} ${key}`),
  };
}

/** A run as it stands now, or null if it is damaged. */
export function summaryOf(run: Saved): Summary | null {
  const known = summaries.get(run);
  if (known !== undefined) return known;
  try {
    const runtime = restore(run);
    runtime.handle("tick", Date.now(), { maxEvents: 0 });
    const summary = summarize(runtime);
    if (isOver(runtime) || summary.status === "ready") summaries.set(run, summary);
    runtime.free();
    return summary;
  } catch {
    return null;
  }
}

/** The scores that count, by the key of their work. The best comes first, and of equals the oldest. */
export function rankings(): Map<string, Mark[]> {
  const byKey = new Map<string, Mark[]>();
  for (const entry of entries().reverse()) {
    const summary = summaryOf(entry.run);
    for (const [index, key] of (isUnderWay(summary) ? [] : (summary?.keys ?? [])).entries()) {
      const score = summary?.scores[index];
      if (!score?.can_be_best) continue;
      if (!byKey.has(key)) byKey.set(key, []);
      byKey.get(key)?.push({ entry, score });
    }
  }
  for (const marks of byKey.values()) marks.sort((a, b) => rank(a.score, b.score));
  return byKey;
}
