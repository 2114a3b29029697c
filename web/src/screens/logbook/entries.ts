// Every run, the latest first.

import { type WorkoutHistory, workoutHistories } from "../../state/histories";
import { type Entry, entries, isUnderWay } from "../../state/logbook";
import { openEntry } from "../../state/navigation";
import { type Summary, summaryOf } from "../../state/summaries";
import { removeWithUndo } from "../../state/transfer";
import { dateAndTime, scoreName, scoreText } from "../../words";
import { button, find, list, make } from "../dom";

/** Whether the search finds a thing that has these texts. */
export type Search = (...texts: string[]) => boolean;

interface Line {
  entry: Entry;
  summary: Summary | null;
  scores: string[];
}

/** Draws those that are found, and gives their number. */
export function drawEntries(isFound: Search): number {
  const histories = workoutHistories();
  const all = entries().map((entry): Line => {
    const summary = summaryOf(entry.run);
    return { entry, summary, scores: scoresOf(entry, summary, histories) };
  });
  const lines = all.filter(({ entry, summary, scores }) =>
    isFound(dateAndTime(entry.date), summary?.words ?? "", ...scores),
  );
  const keyOf = ({ entry, scores }: Line): unknown => [entry.id, entry.date, scores];
  list(find("entries"), lines, keyOf, (line) => {
    let { entry } = line;
    const update = (latest: Line): void => {
      entry = latest.entry;
    };
    return { element: row(line, () => entry), update };
  });
  return lines.length;
}

function scoresOf(
  entry: Entry,
  summary: Summary | null,
  histories: Map<string, WorkoutHistory>,
): string[] {
  if (summary === null) return ["It is damaged, or from a later release"];
  if (isUnderWay(summary)) return ["Still on"];
  const scores = summary.parts.map(({ score }) => score);
  if (summary.isClass)
    return [`Class. Finishers noted: ${scores.flatMap((it) => it.finishes_ms).length}`];
  const texts = summary.parts.flatMap((part, position) => {
    if (!part.isKnown || (!part.score.scored && scores.length > 1)) return [];
    const [best, second] = histories.get(part.key)?.ranked ?? [];
    const isBest = best?.part === part;
    const remark = isBest
      ? second && " ★ Personal best"
      : best && ` (best ${best.part.score.text})`;
    const name = scores.length > 1 ? `${scoreName(scores, position)}: ` : "";
    return `${name}${scoreText(part.score)}${remark ?? ""}`;
  });
  return entry.others.length > 0 ? [...texts, "Open it for another result"] : texts;
}

function row({ entry: { date }, summary, scores }: Line, entry: () => Entry): HTMLElement {
  const title = summary?.title ?? "Workout";
  const open = button(
    "entry",
    () => openEntry(entry()),
    make("small", "", dateAndTime(date)),
    make("b", "", title),
    make("small", "work", summary?.work ?? ""),
    ...scores.map((text) => make("span", "mark", text)),
  );
  const action = `Delete ${title} of ${dateAndTime(date)}`;
  const remove = button(
    "",
    () => confirm(`${action}?`) && removeWithUndo(entry(), title),
    "Delete",
  );
  remove.ariaLabel = action;
  // Another tab may be timing it.
  remove.hidden = isUnderWay(summary);
  return make("li", "", open, remove);
}
