// Which screen is shown: on opening the page, by a link, and by Back and Forward.

import { uptime } from "../device/clock";
import { linkIn } from "../device/link";
import { hasUnsaved, keep, recall } from "../device/storage";
import { openLink } from "./editing";
import { keepLeadIn, recallLeadIn } from "./leadin";
import { type Entry, entries, entryOfSaved, merge, readEntry } from "./logbook";
import { Run } from "./run";
import { change, notify, notifyBriefly, type State, state } from "./store";

export const DOUBLE_TAP_MS = 500;
export const UNSAVED =
  "This browser cannot save, or has no room left. Export the logbook before you leave.";
const LEAD_IN_MS = 10_000;
/** A run that nobody has pressed for so long is offered, and not opened. */
const FORGOTTEN_MS = 3 * 3_600_000;

/** An entry of the browser's history. */
interface Stop {
  place: State["place"];
  id?: string;
  /** How many of the page's own stops come before it. */
  depth: number;
}

let here: Stop = { place: "editor", depth: 0 };

function staysForScore(): boolean {
  return state.run?.isUnsaved === true && !confirm("Leave without saving this score?");
}

export function goTo(target: "editor" | "logbook" | Run): void {
  if (staysForScore()) return;
  // A lead-in that is left has nothing to come back to.
  const replaces = state.run?.isInLeadIn;
  show(target, here.depth + (replaces ? 0 : 1));
  if (replaces) history.replaceState(here, "");
  else history.pushState(here, "");
}

export function openEntry(entry: Entry): void {
  const run = opened(entry);
  if (run !== null) goTo(run);
}

function opened(entry: Entry | null): Run | null {
  try {
    return entry && new Run(entry);
  } catch (error) {
    notify(`That workout could not be opened: ${(error as Error).message}`);
    return null;
  }
}

function show(
  target: "editor" | "logbook" | Run,
  depth: number,
  startsAt: number = uptime() + LEAD_IN_MS,
): void {
  const [place, run] = target instanceof Run ? (["run", target] as const) : [target, null];
  here = { place, id: run?.entry.id, depth };
  state.run?.runtime.free();
  run?.send("tick");
  keepLeadIn(run?.isInLeadIn ? { entry: run.entry, startsAt } : null);
  change({
    place,
    run,
    notice: hasUnsaved() ? { text: UNSAVED } : null,
    dialog: null,
    startsAt,
    deafUntil: uptime() + DOUBLE_TAP_MS,
  });
}

function showStop({ place, id = "", depth }: Stop): void {
  const leadIn = recallLeadIn(id);
  const entry = readEntry(id) ?? leadIn?.entry ?? null;
  show(place === "run" ? (opened(entry) ?? "editor") : place, depth, leadIn?.startsAt);
}

/** Shows the workout of a link, if the address has one. */
function followLink(depth: number): boolean {
  const link = linkIn(location.href);
  if (link === null) return false;
  show("editor", depth);
  // Left in the address, it would replace later edits on a reload.
  history.replaceState(here, "", location.pathname + location.search);
  openLink(link);
  return true;
}

/** Moves the one run that the first release kept into the logbook. */
function migrate(): Entry | string | null {
  const saved = recall("run");
  if (saved === null) return null;
  try {
    const entry = entryOfSaved(saved);
    const hasBegun = entry.run.inputs.length > 0;
    if (!hasBegun || merge(entry) !== "unsaved") keep("run", null);
    return readEntry(entry.id) ?? entry;
  } catch (error) {
    if (keep("damaged-run", saved)) keep("run", null);
    return `The last workout could not be opened: ${(error as Error).message}`;
  }
}

export function arrive(): void {
  const [released, stop] = [migrate(), history.state as Stop | null];
  if (followLink(stop?.depth ?? 0)) {
    // The editor offers any run that is under way.
  } else if (stop !== null && released === null) {
    showStop(stop);
  } else {
    here = { place: "editor", depth: stop?.depth ?? 0 };
    history.replaceState(here, "");
    const isRecent = (it: Entry): boolean => !it.over && Date.now() - it.touched < FORGOTTEN_MS;
    const entry =
      typeof released === "object" && released !== null ? released : entries().find(isRecent);
    if (entry !== undefined) openEntry(entry);
  }
  if (typeof released === "string") notify(released);
  change({ deafUntil: 0 });
  addEventListener("popstate", ({ state: stop }) => travel(stop));
}

function travel(stop: Stop | null): void {
  if (followLink(here.depth + 1)) return;
  if (stop === null) {
    here = { ...here, depth: here.depth + 1 };
    history.replaceState(here, "");
  } else if (stop.depth === here.depth && (state.run?.isLive || state.run?.isUnsaved)) {
    // The page has returned to the run that it would not leave.
  } else if (state.run?.isLive || staysForScore()) {
    // Browsers skip a stop that is pushed with no gesture, so this returns to the one that is there.
    history.go(here.depth - stop.depth);
    if (state.run?.isLive)
      notifyBriefly("The workout is still on. To leave it, press More and then End early.");
  } else {
    showStop(stop);
  }
}
