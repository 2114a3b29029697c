// A run that is over, or that had no timer. Nothing here deletes it.

import type { View } from "wodloop/init";
import { format } from "wodloop/init";
import { copyLink, replaceScript } from "../../state/editing";
import { workoutHistories } from "../../state/histories";
import type { Saved } from "../../state/logbook";
import { goTo } from "../../state/navigation";
import type { Run } from "../../state/run";
import { change, state } from "../../state/store";
import { summaryOf } from "../../state/summaries";
import { goBackTo, reopen, saveTyped } from "../../state/timing";
import { dateAndTime, minutes, scoreName } from "../../words";
import { button, find, isStale, list, type Row, setText } from "../dom";
import { offerRun } from "../fit";
import { buildCard, buildClassCard, type Card } from "./card";

const MOST_SPLITS = 200;

export function setUpResults(): void {
  const script = (): string =>
    state.run ? (state.run.entry.script ?? format(state.run.runtime.program())) : "";
  find("share-result").onclick = () => copyLink(script());
  find("export-run").onclick = () =>
    state.run && offerRun(state.run, summaryOf(state.run.entry.run)?.title ?? "");
  find("again").onclick = () => {
    const text = script();
    goTo("editor");
    if (state.place === "editor") replaceScript(text);
  };
  find("carry-on").onclick = reopen;
  find("date").oninput = redate;
  find("save").onclick = saveTyped;
  find("to-logbook").onclick = () => goTo("logbook");
  find("leave-results").onclick = () => goTo("editor");
}

/** `2027-01-31`, in this time zone, as a date field has it. */
function dayOf(unixTime: number): string {
  const offset = new Date(unixTime).getTimezoneOffset() * 60_000;
  return new Date(unixTime - offset).toISOString().slice(0, 10);
}

/** The time of day stays, so that two scores of one day keep their order. */
function redate(): void {
  const [field, { run }] = [find<HTMLInputElement>("date"), state];
  if (run !== null && field.validity.valid) {
    const [year = 0, month = 0, day = 0] = field.value.split("-").map(Number);
    run.redate(new Date(run.entry.date).setFullYear(year, month - 1, day));
  }
  change();
}

export function drawResults(run: Run): void {
  const { entry, runtime, view, isTyped, isClass } = run;
  const [summary, histories] = [summaryOf(entry.run), workoutHistories()];
  const [scores, questions] = [runtime.scores({ maxSplits: MOST_SPLITS }), runtime.questions()];
  const cards = scores.map(
    (score, position): Card => ({
      part: position + 1,
      name: scoreName(scores, position),
      score,
      isKnown: summary?.parts[position]?.isKnown ?? true,
      questions: isClass ? [] : questions.filter(({ part }) => part === position + 1),
      history: histories.get(summary?.parts[position]?.key ?? ""),
      run,
    }),
  );
  const shown = cards
    .filter(({ score }) => score.scored || !(isTyped || isClass))
    .toSorted((a, b) => urgency(b) - urgency(a));

  setText(find("title"), summary?.title ?? "");
  setText(find("outcome"), isTyped ? "" : `${outcome(view)} · ${dateAndTime(entry.date)}`);
  setText(find("work-done"), summary?.work ?? "");
  list(find("scores"), shown, ({ part }) => [entry.id, part], isClass ? buildClassCard : buildCard);
  list(find("other-results"), entry.others, (it, position) => [position, it], otherResult);
  find("carry-on").hidden = !runtime.canReopen(Date.now());
  find("export-run").hidden = isClass;
  find("again").hidden = entry.script === state.day.script;
  drawSaving(run, cards);
}

/** A typed score has a date, and changes the logbook only when it is saved. */
function drawSaving(run: Run, cards: Card[]): void {
  const date = find<HTMLInputElement>("date");
  date.max = dayOf(Math.max(Date.now(), run.entry.date));
  if (isStale(date, run)) date.value = dayOf(run.entry.date);
  const isRefused = find("scores").querySelector('[aria-invalid="true"]') !== null;
  const isWhole = cards.some(({ isKnown }) => isKnown) && !isRefused && date.validity.valid;
  find("dated").hidden = find("save").hidden = !run.isTyped;
  find<HTMLButtonElement>("save").disabled = !(run.isUnsaved && isWhole);
  find("results").classList.toggle("typed", run.isTyped);
  find("leave-results").classList.toggle("primary", !run.isTyped);
}

/** A score that rests on an answer comes first, and one that does not count comes last. */
function urgency({ score, questions }: Card): number {
  const isOpen = questions.some(({ optional, step }) => !optional && step === null);
  return Number(score.scored) + Number(isOpen);
}

function outcome({ status, elapsed_ms }: View): string {
  return `${status === "finished" ? "Finished" : "Ended early"} at ${minutes(elapsed_ms)}`;
}

function otherResult(run: Saved, position: number): Row<Saved> {
  const scores = summaryOf(run)?.parts.map(({ score }) => score) ?? [];
  const texts = scores
    .filter(({ scored }) => scored || scores.length === 1)
    .map(({ text }) => text);
  return { element: button("", () => goBackTo(position), `Count ${texts.join(", ")} instead`) };
}
