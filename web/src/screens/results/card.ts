// One score, with what is still to be asked about it right beside it.

import type { Question, Score } from "wodloop/init";
import type { Entry } from "../../state/logbook";
import { change } from "../../state/store";
import type { Mark } from "../../state/summaries";
import { make, type Row, setText } from "../dom";
import { drawFields } from "../fields";
import { date, minutes } from "../words";
import { drawChart } from "./chart";

export interface Card {
  part: number;
  name: string;
  score: Score;
  questions: Question[];
  /** The logbook's scores for the same work, best first. */
  marks: Mark[];
  entry: Entry;
  hasTimer: boolean;
}

export function buildCard(): Row<Card> {
  const [name, text, remarks] = [make("h2", ""), make("p", "score"), make("p", "remarks")];
  const [best, asked, chart] = [make("p", "best"), make("div", "needed"), make("ol", "chart")];
  const others = make("div", "");
  const corrections = make("details", "", make("summary", "", "Correct it"), others);
  corrections.ontoggle = () => change();
  const element = make("article", "", name, text, asked, best, remarks, corrections, chart);

  const update = (card: Card): void => {
    const { score, questions, hasTimer } = card;
    const isTyped = questions.some((it) => it.kind === "score" && it.answer !== null);
    const [needed, optional] = [false, true].map((so) =>
      questions.filter((it) => it.optional === so),
    ) as [Question[], Question[]];
    element.classList.toggle("unscored", !score.scored);
    setText(name, card.name + (score.scored ? "" : " (not scored)"));
    setText(text, hasTimer || isTyped || score.finished ? score.text : "–");
    setText(best, bestText(card));
    const tiebreak =
      score.tiebreak_ms !== null
        ? `Tiebreak ${minutes(score.tiebreak_ms)}`
        : score.tiebreak_reps !== null && `Tiebreak ${score.tiebreak_reps} reps`;
    const isTicked = questions.some((it) => it.kind === "as_written" && it.answer !== null);
    const typed = isTyped && hasTimer && !isTicked && "As typed, in the place of the timer’s score";
    setText(remarks, [tiebreak, typed].filter(Boolean).join(" · "));
    drawFields(asked, needed, score);
    corrections.hidden = optional.length === 0;
    // A long run has a thousand of these.
    drawFields(others, corrections.open ? optional : [], score);
    drawChart(chart, score);
  };
  return { element, update };
}

function bestText({ marks, entry }: Card): string {
  const [best, other] = [marks[0], marks.find((it) => it.entry.id !== entry.id)];
  if (other === undefined) return "";
  const said = `${other.score.text}, on ${date(other.entry.date)}`;
  return best === other ? `Your best: ${said}` : `★ Personal best. Next best: ${said}`;
}
