// A run is not in the logbook before it starts, so its tab keeps it through a reload.

import { uptime } from "../device/clock";
import { fromJson, keepForThisTab, recallOfThisTab } from "../device/storage";
import { asEntry, type Entry } from "./logbook";

/** A page that comes back later than this after the start was due was closed, and not reloaded. */
const LONGEST_RELOAD_MS = 60_000;

export interface LeadIn {
  entry: Entry;
  /** The uptime at which it starts. */
  startsAt: number;
}

export function keepLeadIn(leadIn: LeadIn | null): void {
  const kept = leadIn && { entry: leadIn.entry, due: Date.now() + leadIn.startsAt - uptime() };
  keepForThisTab("lead-in", JSON.stringify(kept));
}

export function recallLeadIn(id: string): LeadIn | null {
  const kept = fromJson(recallOfThisTab("lead-in")) as { entry: unknown; due: number } | null;
  const [entry, left] = [asEntry(kept?.entry), Number(kept?.due) - Date.now()];
  const isOn = entry?.id === id && Math.abs(left) < LONGEST_RELOAD_MS;
  return isOn ? { entry, startsAt: uptime() + left } : null;
}
