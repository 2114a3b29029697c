// One score, with what is still to be asked about it right beside it.

import type { Question, Score } from "wodloop/init";
import type { WorkoutHistory } from "../../state/histories";
import type { Run } from "../../state/run";
import { change } from "../../state/store";
import { date, minutes, places, scoreText } from "../../words";
import { make, type Row, setText } from "../dom";
import { drawFields } from "../fields";
import { drawChart } from "./chart";

export interface Card {
  part: number;
  name: string;
  score: Score;
  isKnown: boolean;
  questions: Question[];
  /** The logbook's scores for the same work. */
  history: WorkoutHistory | undefined;
  run: Run;
}

export function buildCard(): Row<Card> {
  const [name, text, remarks] = [make("h2", ""), make("p", "score"), make("p", "remarks")];
  const [best, asked, chart] = [make("p", "best"), make("div", "needed"), make("ol", "chart")];
  const others = make("div", "");
  const corrections = make("details", "", make("summary", "", "Correct it"), others);
  corrections.ontoggle = () => change();
  const element = make("article", "", name, text, asked, best, remarks, corrections, chart);

  const update = (card: Card): void => {
    const { score, questions } = card;
    const [needed, optional] = [false, true].map((so) =>
      questions.filter((it) => it.optional === so),
    ) as [Question[], Question[]];
    element.classList.toggle("unscored", !score.scored);
    setText(
      name,
      [card.name, score.level, !score.scored && "not scored"].filter(Boolean).join(" · "),
    );
    setText(text, card.isKnown ? score.text : "–");
    setText(best, bestText(card));
    setText(remarks, remarksOn(card));
    drawFields(asked, needed, score);
    corrections.hidden = optional.length === 0;
    // A long run has a thousand of these.
    drawFields(others, corrections.open ? optional : [], score);
    drawChart(chart, score);
  };
  return { element, update };
}

/** A class has no score, but the times of those who finished. */
export function buildClassCard({ name, score }: Card): Row<Card> {
  const times = places(score.finishes_ms).map((it) => make("li", "", it));
  const content =
    times.length > 0
      ? make("ol", "finishers", ...times)
      : make("small", "", "No finisher was noted.");
  return { element: make("article", "", make("h2", "", name), content) };
}

function remarksOn({ score, questions, run }: Card): string {
  const isAnswered = (kind: Question["kind"]): boolean =>
    questions.some((it) => it.kind === kind && it.answer !== null);
  const isTypedOver = !run.isTyped && isAnswered("score") && !isAnswered("as_written");
  return [
    score.tiebreak_ms !== null && `Tiebreak ${minutes(score.tiebreak_ms)}`,
    score.tiebreak_ms === null &&
      score.tiebreak_reps !== null &&
      `Tiebreak ${score.tiebreak_reps} reps`,
    isTypedOver && "As typed, in the place of the timer’s score",
    !score.plausible && "Nobody is this fast, so it is no personal best",
    score.modified && "Its time or rounds were changed, so it is no personal best",
  ]
    .filter(Boolean)
    .join(" · ");
}

function bestText({ history, run, score }: Card): string {
  const own = history?.all.find(({ entry }) => entry.id === run.entry.id);
  if (score.can_be_best && own?.comparable.can_be_best === false && score.load?.unit === "unstated")
    return "Add kg or lb, so that it can be compared with your others.";
  const ranked = history?.ranked ?? [];
  const other = ranked.find(({ entry }) => entry.id !== run.entry.id);
  if (other === undefined) return "";
  const said = `${scoreText(other.part.score)}, on ${date(other.entry.date)}`;
  const isBest = ranked[0] !== other && !run.isUnsaved;
  if (isBest) return `★ Personal best. Next best: ${said}`;
  return ranked[0] === other ? `Your best: ${said}` : "";
}
