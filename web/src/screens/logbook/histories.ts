// Each workout and each lift, which opens to show its chart and its history.

import type { Lift, Score } from "wodloop/init";
import { formatLoad } from "wodloop/init";
import {
  type LiftHistory,
  liftHistories,
  type WorkoutHistory,
  workoutHistories,
} from "../../state/histories";
import type { Entry } from "../../state/logbook";
import { openEntry } from "../../state/navigation";
import { date, scoreText } from "../../words";
import { button, find, list, make } from "../dom";
import type { Search } from "./entries";
import { type Point, trend } from "./trend";

/** Each unit of a load in kilograms, and each of a distance in metres. */
const SIZES: Record<string, number> = {
  lb: 0.453_592_37,
  pood: 16,
  km: 1000,
  mi: 1609.344,
  ft: 0.3048,
  yd: 0.9144,
};

interface History {
  name: string;
  /** Its personal bests, in words. */
  best: string;
  /** The latest comes first. */
  lines: (Point & { entry: Entry })[];
}

export function drawWorkouts(isFound: Search): number {
  const isWanted = ({ all }: WorkoutHistory): boolean =>
    all.some(({ part, summary }) => isFound(part.name, summary.words));
  return draw([...workoutHistories().values()].filter(isWanted).map(ofWorkout));
}

export function drawLifts(isFound: Search): number {
  return draw(
    liftHistories()
      .filter(({ name }) => isFound(name))
      .map(ofLift),
  );
}

function ofWorkout({ all, ranked: [best] }: WorkoutHistory): History {
  const lines = all.map((it) => ({
    entry: it.entry,
    date: it.entry.date,
    text: scoreText(it.part.score),
    value: it.comparable.can_be_best ? heightOf(it.comparable) : null,
    isBest: it === best,
  }));
  const name = all[0]?.part.name ?? "";
  return { name, best: best ? `★ ${scoreText(best.part.score)}` : "", lines };
}

function ofLift({ name, all, bests }: LiftHistory): History {
  const textOf = ({ reps, load }: Lift): string => `${reps} × ${formatLoad(load)}`;
  const firstOf = (best: Lift): unknown =>
    all.findLast((it) => it.counts && textOf(it.set) === textOf(best));
  const starred = bests.map(firstOf);
  const lines = all.map((it) => ({
    entry: it.entry,
    date: it.entry.date,
    text: textOf(it.set),
    value: it.counts ? sizeOf(it.set.load) : null,
    isBest: starred.includes(it),
  }));
  return { name, best: bests.map((it) => `★ ${textOf(it)}`).join("\u2003"), lines };
}

function sizeOf(measure: { amount: number; unit: string } | null): number | null {
  return measure && measure.amount * (SIZES[measure.unit] ?? 1);
}

/** How high a score stands in its chart. A time that was capped has no place there. */
function heightOf(score: Score): number | null {
  const { kind, set_ms, work_ms, time_ms, start_ms } = score;
  const values: Record<Score["kind"], number | null> = {
    time: score.finished ? (set_ms ?? (time_ms ?? 0) - (start_ms ?? 0)) : null,
    hold: set_ms ?? work_ms,
    rounds: score.reps,
    reps: score.set_reps ?? score.reps,
    intervals: score.intervals,
    load: sizeOf(score.load),
    distance: sizeOf(score.distance),
  };
  return values[kind];
}

function draw(histories: History[]): number {
  const keyOf = ({ name, best, lines }: History, position: number): unknown => [
    [name, best, position],
    lines.map(({ entry, ...point }) => [entry.id, point]),
  ];
  list(find("histories"), histories, keyOf, (it) => ({ element: card(it) }));
  return histories.length;
}

function card({ name, best, lines }: History): HTMLElement {
  const facts = `${lines.length} logged, last on ${date(lines[0]?.date ?? 0)}`;
  const head = make(
    "summary",
    "",
    make("b", "", name),
    make("span", "mark", best),
    make("small", "", facts),
  );
  const element = make("details", "history", head);
  const row = ({ entry, text, isBest }: History["lines"][number]): HTMLElement =>
    button(
      "",
      () => openEntry(entry),
      make("small", "", date(entry.date)),
      `${isBest ? "★ " : ""}${text}`,
    );
  // A logbook of years has thousands of these rows, so they are made when they are first seen.
  element.addEventListener("toggle", () => element.append(...trend(lines), ...lines.map(row)), {
    once: true,
  });
  return element;
}
