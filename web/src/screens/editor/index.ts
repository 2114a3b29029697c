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
import { dateAndTime } from "../../words";
import { button, find, isStale, list, make, type Row, setText } from "../dom";
import { offerWorkout } from "../fit";
import { setUpAssistant } from "./assistant";
import { drawAthlete, setUpAthlete } from "./athlete";
import { setUpClass } from "./class";
import { drawPicks, setUpPicks } from "./picks";
import { drawPlan } from "./plan";
import { drawSheet, setUpSheet } from "./sheet";
import { setUpStarters } from "./starters";

const LONGEST_NAME = 40;

export function setUpEditor(): void {
  setUpSheet();
  setUpStarters(() => start(true));
  setUpPicks();
  setUpAthlete();
  setUpClass();
  setUpAssistant();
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
  find("export-workout").onclick = exportWorkout;
  find("open-logbook").onclick = () => goTo("logbook");
  find("start").onclick = () => start(true);
  find("type-score").onclick = () => start(false);
}

function start(hasTimer: boolean): void {
  const { program } = state.day;
  if (program !== null) begin(program, optionsFor(program, state.athlete), hasTimer);
}

function exportWorkout(): void {
  const { program } = state.day;
  if (program === null) return;
  offerWorkout(program, optionsFor(program, state.athlete), program.title ?? "Workout");
}

export function drawEditor(state: State): void {
  const { day, athlete, drafts, replaced, isWriting } = state;
  const planned = day.program && plan(day.program, optionsFor(day.program, athlete));
  drawSheet(day);
  drawPicks(state, planned);
  drawPlan(planned, day);
  drawAthlete(state, planned);

  const isBlank = day.script.trim() === "";
  find("editor").classList.toggle("blank", isBlank);
  find("editor").classList.toggle("writing", isWriting);
  find("paste").classList.toggle("primary", isBlank);
  find("planned").hidden = planned === null;
  find("start-bar").hidden = isBlank;
  find("mend-with-help").hidden = isBlank || planned !== null;
  find("check-with-help").classList.toggle("caution", day.diagnostics.length > 0);
  // Each new workout makes a new list of drafts, and is shown from the top of its plan.
  if (isStale(find("planned"), drafts) && !isWriting) showPlan();

  const live = entries().filter((it) => !it.over && isUnderWay(summaryOf(it.run)));
  list(find("under-way"), live, ({ id }) => id, offer);
  if (isStale(find("drafts"), drafts))
    find("drafts").replaceChildren(...drafts.map((text) => new Option(nameOf(text), text)));
  find("drafts").hidden = drafts.length === 0;
  find("bring-back").hidden = replaced === null;

  setText(find("start"), (planned?.sections.length ?? 0) > 1 ? "Start it all" : "Start");
  find<HTMLButtonElement>("start").disabled = planned === null;
  find<HTMLButtonElement>("run-class").disabled = planned === null;
  find<HTMLButtonElement>("type-score").disabled = !planned?.sections.some((it) => it.scored);
}

function showPlan(): void {
  find("editor").querySelector(".scroller")?.scrollTo(0, 0);
  // A phone on its side has no room for the tiles as well.
  const isHidden = find("sections").getBoundingClientRect().top > innerHeight / 2;
  if (isHidden && innerWidth > innerHeight) find("planned").scrollIntoView();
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
