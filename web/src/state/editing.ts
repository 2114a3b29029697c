// What the athlete does before the start.

import { copy } from "../device/clipboard";
import { isAddress, type Link, linkIn, linkTo } from "../device/link";
import { keep, keepForThisTab, recall } from "../device/storage";
import { type Athlete, keepAthlete, recallAthlete } from "./athlete";
import { CLASSICS, readDay, recallDrafts } from "./day";
import { change, notify, notifyBriefly, state } from "./store";

const MOST_DRAFTS = 20;

export function editScript(script: string): void {
  keep("script", script);
  keepForThisTab("script", script);
  const isWriting = state.isWriting || script.trim() === "";
  change({ day: readDay(script, state.athlete.level), isWriting, replaced: null });
}

export function pickDay(position: number): void {
  keepForThisTab("day", String(position));
  change({ day: readDay(state.day.script, state.athlete.level) });
}

/** Takes what was pasted for the whole workout, which may be a link to one. */
export function paste(text: string): void {
  const link = isAddress(text) ? linkIn(text) : null;
  if (link !== null) openLink(link);
  else if (isAddress(text)) notify("This page opens no web pages. Copy the workout’s own text.");
  else replaceScript(text);
}

export function openLink(link: Link): void {
  if (link.kind === "damaged") {
    notify("That link was cut short or altered, so its workout is not shown. Ask for it again.");
    return;
  }
  replaceScript(link.script);
  if (link.kind === "unchecked")
    notify("This older kind of link may have been cut short. Check that its last line is whole.");
}

/** Puts `text` in the editor, and what was there among the drafts. */
export function replaceScript(text: string): void {
  // A text area has only line feeds, and positions must agree with it.
  const [script, replaced] = [text.replace(/\r\n?/g, "\n"), state.day.script];
  change({ isWriting: false });
  if (script === replaced) return;
  const isOwn = (it: string): boolean =>
    it.trim() !== "" && it !== script && !CLASSICS.includes(it);
  // Another tab may have typed the stored one.
  const all = new Set([replaced, recall("script") ?? "", ...recallDrafts()]);
  const drafts = [...all].filter(isOwn).slice(0, MOST_DRAFTS);
  keep("drafts", JSON.stringify(drafts));
  const draft = state.replaced !== null && CLASSICS.includes(replaced) ? state.replaced : replaced;
  keepForThisTab("day", "");
  editScript(script);
  change({ drafts, replaced: isOwn(draft) ? draft : null });
}

export function bringBackDraft(): void {
  if (state.replaced !== null) replaceScript(state.replaced);
  change({ replaced: null });
}

export function changeAthlete(changes: Partial<Athlete>): void {
  const athlete = { ...state.athlete, ...changes };
  keepAthlete(athlete);
  takeOn(athlete);
}

/** Takes on what another tab has stored, but for its script. */
export function followOtherTabs(): void {
  takeOn(recallAthlete());
  const drafts = recallDrafts();
  if (String(drafts) !== String(state.drafts)) change({ drafts });
}

function takeOn(athlete: Athlete): void {
  const isSameLevel = athlete.level === state.athlete.level;
  change({ athlete, day: isSameLevel ? state.day : readDay(state.day.script, athlete.level) });
}

export async function copyLink(script: string): Promise<void> {
  if (await copy(linkTo(script))) notifyBriefly("Link copied.");
}
