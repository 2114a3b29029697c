// A run that is over, or that had no timer. Nothing here deletes it.

import type { View } from "wodloop/init";
import { format } from "wodloop/init";
import { copyLink, replaceScript } from "../../state/editing";
import type { Saved } from "../../state/logbook";
import { goTo } from "../../state/navigation";
import type { Run } from "../../state/run";
import { notifyBriefly, state } from "../../state/store";
import { rankings, summaryOf } from "../../state/summaries";
import { goBackTo, reopen } from "../../state/timing";
import { button, find, list, type Row, setText } from "../dom";
import { dateAndTime, minutes, scoreName } from "../words";
import { buildCard, type Card } from "./card";

const MOST_SPLITS = 200;

export function setUpResults(): void {
  const script = (): string =>
    state.run ? (state.run.entry.script ?? format(state.run.runtime.program())) : "";
  find("share-result").onclick = () => copyLink(script());
  find("again").onclick = () => {
    replaceScript(script());
    goTo("editor");
  };
  find("carry-on").onclick = () => {
    reopen();
    if (state.run?.entry.over)
      notifyBriefly("It is too late for it to go on. Correct its score instead.");
  };
  find("to-logbook").onclick = () => goTo("logbook");
  find("leave-results").onclick = () => goTo("editor");
}

export function drawResults(run: Run): void {
  const { entry, runtime, view } = run;
  const [summary, ranked] = [summaryOf(entry.run), rankings()];
  const [scores, questions] = [runtime.scores({ maxSplits: MOST_SPLITS }), runtime.questions()];
  const hasTimer = view.status !== "ready";
  const cards = scores.map(
    (score, position): Card => ({
      part: position + 1,
      name: scoreName(scores, position),
      score,
      questions: questions.filter(({ part }) => part === position + 1),
      marks: ranked.get(summary?.keys[position] ?? "") ?? [],
      entry,
      hasTimer,
    }),
  );
  const shown = cards
    .filter(({ score }) => hasTimer || score.scored)
    .toSorted((a, b) => urgency(b) - urgency(a));

  setText(find("title"), summary?.title ?? "");
  setText(find("outcome"), `${outcome(view)} · ${dateAndTime(entry.date)}`);
  setText(find("work-done"), summary?.work ?? "");
  list(find("scores"), shown, ({ part }) => [entry.id, part], buildCard);
  list(find("finishes"), entry.others, (it, position) => [position, it], otherFinish);
  find("carry-on").hidden = !runtime.canReopen(Date.now());
  find("again").hidden = entry.script === state.day.script;
}

/** A score that rests on an answer comes first, and one that does not count comes last. */
function urgency({ score, questions }: Card): number {
  const isOpen = questions.some(({ optional, step }) => !optional && step === null);
  return Number(score.scored) + Number(isOpen);
}

function outcome({ status, elapsed_ms }: View): string {
  if (status === "ready") return "Without the timer";
  return `${status === "finished" ? "Finished" : "Ended early"} at ${minutes(elapsed_ms)}`;
}

function otherFinish(run: Saved, position: number): Row<Saved> {
  const scores = summaryOf(run)?.scores.filter(({ scored }, _, all) => scored || all.length === 1);
  const text = `Use its other finish: ${scores?.map(({ text }) => text).join(", ")}`;
  return { element: button("", () => goBackTo(position), text) };
}
