// The first screen: the day as it is written, and as it will run.

import { parse, plan } from "wodloop/init";
import { optionsFor } from "../../state/athlete";
import { CLASSICS } from "../../state/day";
import { bringBackDraft, copyLink, replaceScript } from "../../state/editing";
import { type Entry, entries, isUnderWay } from "../../state/logbook";
import { goTo, openEntry } from "../../state/navigation";
import { type State, state } from "../../state/store";
import { summaryOf } from "../../state/summaries";
import { begin } from "../../state/timing";
import { button, find, isStale, list, make, type Row, setText } from "../dom";
import { dateAndTime } from "../words";
import { drawAthlete, setUpAthlete } from "./athlete";
import { drawPlan } from "./plan";
import { drawSheet, setUpSheet } from "./sheet";

const LONGEST_NAME = 40;

export function setUpEditor(): void {
  setUpSheet();
  setUpAthlete();
  const examples = find<HTMLSelectElement>("examples");
  const named = (text: string): HTMLElement =>
    new Option(parse(text).program.title ?? nameOf(text), text);
  find("classics").append(...CLASSICS.map(named));
  examples.onchange = () => {
    replaceScript(examples.value);
    examples.value = "";
  };
  find("bring-back").onclick = bringBackDraft;
  find("share").onclick = () => copyLink(state.day.script);
  find("open-logbook").onclick = () => goTo("logbook");
  find("start").onclick = () => state.day.program && begin(state.day.program, true);
  find("type-score").onclick = () => state.day.program && begin(state.day.program, false);
}

export function drawEditor(state: State): void {
  const { day, athlete, drafts, replaced } = state;
  const planned = day.program && plan(day.program, optionsFor(day.program, athlete));
  drawSheet(day);
  drawAthlete(state, planned);
  drawPlan(planned);

  const live = entries().filter((it) => !it.over && isUnderWay(summaryOf(it.run)));
  list(find("under-way"), live, ({ id }) => id, offer);
  if (isStale(find("drafts"), drafts))
    find("drafts").replaceChildren(...drafts.map((text) => new Option(nameOf(text), text)));
  find("drafts").hidden = drafts.length === 0;
  find("bring-back").hidden = replaced === null;

  setText(find("start"), (planned?.sections.length ?? 0) > 1 ? "Start it all" : "Start");
  find<HTMLButtonElement>("start").disabled = planned === null;
  find<HTMLButtonElement>("type-score").disabled = !planned?.sections.some((it) => it.scored);
}

function nameOf(script: string): string {
  return script
    .trim()
    .slice(0, LONGEST_NAME)
    .replace(/\s*\n\s*/g, " · ");
}

function offer(entry: Entry): Row<Entry> {
  const text = `${summaryOf(entry.run)?.title} is still on, since ${dateAndTime(entry.date)}`;
  const open = (): void => openEntry(entries().find(({ id }) => id === entry.id) ?? entry);
  return { element: button("offer", open, text, make("b", "", "Return to it")) };
}
