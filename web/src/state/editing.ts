// What the athlete does before the start.

import { linkTo } from "../device/link";
import { keep, keepForThisTab, recall } from "../device/storage";
import { type Athlete, keepAthlete, recallAthlete } from "./athlete";
import { CLASSICS, readDay, recallDrafts } from "./day";
import { change, notifyBriefly, state } from "./store";

const MOST_DRAFTS = 20;

export function editScript(script: string): void {
  keep("script", script);
  keepForThisTab("script", script);
  change({ day: readDay(script, state.athlete.level), replaced: null });
}

/** Puts `text` in the editor, and what was there among the drafts. */
export function replaceScript(text: string): void {
  // A text area has only line feeds, and positions must agree with it.
  const [script, replaced] = [text.replace(/\r\n?/g, "\n"), state.day.script];
  if (script === replaced) return;
  const isOwn = (it: string): boolean =>
    it.trim() !== "" && it !== script && !CLASSICS.includes(it);
  // Another tab may have typed the stored one.
  const all = new Set([replaced, recall("script") ?? "", ...recallDrafts()]);
  const drafts = [...all].filter(isOwn).slice(0, MOST_DRAFTS);
  keep("drafts", JSON.stringify(drafts));
  const draft = state.replaced !== null && CLASSICS.includes(replaced) ? state.replaced : replaced;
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
  change({ drafts: recallDrafts() });
}

function takeOn(athlete: Athlete): void {
  const isSameLevel = athlete.level === state.athlete.level;
  change({ athlete, day: isSameLevel ? state.day : readDay(state.day.script, athlete.level) });
}

export async function copyLink(script: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(linkTo(script));
    notifyBriefly("Link copied.");
  } catch {
    prompt("Copy this link:", linkTo(script));
  }
}
