// Every run, the latest first.

import { type Entry, entries, isUnderWay } from "../state/logbook";
import { goTo, openEntry } from "../state/navigation";
import { notify } from "../state/store";
import { type Mark, rankings, type Summary, summaryOf } from "../state/summaries";
import { exportLogbook, importLogbook, removeWithUndo } from "../state/transfer";
import { button, find, list, make } from "./dom";
import { dateAndTime, scoreName } from "./words";

interface Line {
  entry: Entry;
  summary: Summary | null;
  scores: string[];
}

export function setUpLogbook(): void {
  const file = find<HTMLInputElement>("import-file");
  find("leave-logbook").onclick = () => goTo("editor");
  find("export").onclick = () => download(exportLogbook());
  find("import").onclick = () => file.click();
  file.onchange = async () => {
    const [picked] = file.files ?? [];
    if (picked !== undefined) notify(await importLogbook(picked));
    file.value = "";
  };
}

export function drawLogbook(): void {
  const ranked = rankings();
  const lines = entries().map((entry): Line => {
    const summary = summaryOf(entry.run);
    return { entry, summary, scores: scoresOf(entry, summary, ranked) };
  });
  const keyOf = ({ entry, scores }: Line): unknown => [entry.id, scores];
  list(find("entries"), lines, keyOf, (line) => {
    let { entry } = line;
    const update = (latest: Line): void => {
      entry = latest.entry;
    };
    return { element: row(line, () => entry), update };
  });
  find("no-entries").hidden = lines.length > 0;
  find<HTMLButtonElement>("export").disabled = lines.length === 0;
}

function scoresOf(entry: Entry, summary: Summary | null, ranked: Map<string, Mark[]>): string[] {
  if (summary === null) return ["It is damaged, or from a later release"];
  if (isUnderWay(summary)) return ["Still on"];
  const { scores, keys, status } = summary;
  return scores.flatMap((score, position) => {
    const isKnown = status !== "ready" || score.finished || score.capped || score.reps > 0;
    if (!isKnown || (!score.scored && scores.length > 1)) return [];
    const marks = ranked.get(keys[position] ?? "") ?? [];
    const isBest = marks.length > 1 && marks[0]?.entry.id === entry.id;
    const best =
      marks.length > 1 && (isBest ? " ★ Personal best" : ` (best ${marks[0]?.score.text})`);
    return `${scores.length > 1 ? `${scoreName(scores, position)}: ` : ""}${score.text}${best || ""}`;
  });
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

function download(file: File): void {
  const link = Object.assign(make("a", ""), {
    href: URL.createObjectURL(file),
    download: file.name,
  });
  link.click();
  URL.revokeObjectURL(link.href);
}
