// The scores of the logbook, gathered by workout and by lift, with the best of each.

import type { Lift, Load, Score } from "wodloop/init";
import { bestLifts, rank } from "wodloop/init";
import { type Entry, entries, isUnderWay } from "./logbook";
import { state } from "./store";
import { type Part, type Summary, summaryOf } from "./summaries";

/** A score of the logbook. */
export interface Logged {
  entry: Entry;
  summary: Summary;
  part: Part;
  /** Its score with a unit on each load, so that it can be compared. With none to give, it is no best. */
  comparable: Score;
}

export interface WorkoutHistory {
  /** The latest comes first. */
  all: Logged[];
  /** Those that may stand as a personal best. The best comes first, and of equals the oldest. */
  ranked: Logged[];
}

export interface LiftHistory {
  name: string;
  /** The heaviest set of each score, for each count of reps. The latest comes first. */
  all: { entry: Entry; set: Lift; counts: boolean }[];
  /** The personal best for each count of reps. */
  bests: Lift[];
}

type Scored = Omit<Logged, "comparable">;

function scored(): Scored[] {
  return entries().flatMap((entry) => {
    const summary = summaryOf(entry.run);
    if (summary === null || summary.isClass || summary.isBareTimer || isUnderWay(summary))
      return [];
    const parts = summary.parts.filter(({ isKnown, score }) => isKnown && score.scored);
    return parts.map((part) => ({ entry, summary, part }));
  });
}

function groupBy<Item>(items: Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item)) ?? [];
    group.push(item);
    groups.set(keyOf(item), group);
  }
  return groups;
}

/** Gives a bare load the one unit that its `peers` and the athlete use, or null if they use several. */
function unitsLike(peers: (Load | null)[]): (load: Load) => Load | null {
  const stated = [...peers.map((it) => it?.unit), state.athlete.unit];
  const [unit = "unstated", other] = new Set(stated.filter((it) => it === "kg" || it === "lb"));
  return (load) => (load.unit !== "unstated" ? load : other ? null : { ...load, unit });
}

/** By the key of the work, with the workout that was done last coming first. */
export function workoutHistories(): Map<string, WorkoutHistory> {
  const historyOf = (group: Scored[]): WorkoutHistory => {
    const withUnit = unitsLike(group.map(({ part }) => part.score.load));
    const all = group.map((it) => {
      const { score } = it.part;
      const load = score.load && withUnit(score.load);
      const can_be_best = score.can_be_best && (load !== null || score.load === null);
      return { ...it, comparable: { ...score, load, can_be_best } };
    });
    const ranked = all.filter(({ comparable }) => comparable.can_be_best).reverse();
    return { all, ranked: ranked.sort((a, b) => rank(a.comparable, b.comparable)) };
  };
  const groups = groupBy(scored(), ({ part }) => part.key);
  return new Map([...groups].map(([key, group]) => [key, historyOf(group)]));
}

/** The lift that was done last comes first. */
export function liftHistories(): LiftHistory[] {
  const sets = scored().flatMap(({ entry, part: { score } }) =>
    score.lifts.map((set) => ({ entry, score, set, counts: score.plausible && !score.modified })),
  );
  const groups = groupBy(
    sets,
    ({ set }) => `${set.implements} ${set.id ?? set.name.toLowerCase()}`,
  );
  return [...groups.values()].map((group) => {
    const withUnit = unitsLike(group.map(({ set }) => set.load));
    const all = group.map(({ set, counts, ...rest }) => {
      const load = withUnit(set.load);
      return { ...rest, set: { ...set, load: load ?? set.load }, counts: counts && load !== null };
    });
    const counted = all.filter(({ counts }) => counts);
    const bests = bestLifts(counted.map(({ score, set }) => ({ ...score, lifts: [set] })));
    return { name: all[0]?.set.name ?? "", all, bests };
  });
}
