// A run that is under way, or in its lead-in.

import { type Board, formatLoad, type Question, type Step, type View } from "wodloop/init";
import { isSilent } from "../../device/beeper";
import { uptime } from "../../device/clock";
import type { Run } from "../../state/run";
import type { State } from "../../state/store";
import { minutes } from "../../words";
import { find, setText } from "../dom";
import { drawFields, identityOf, unfinished } from "../fields";
import { drawBoard, setUpBoard } from "./board";
import { drawControls, setUpControls } from "./controls";
import { drawCap, roundOfClass, setUpWall, wallOf } from "./wall";

const PHASES = {
  ready: "Get ready",
  work: "▲ Work",
  now: "◆ Now",
  rest: "■ Rest",
  wait: "■ Wait",
  paused: "❚❚ Paused",
  over: "Finished",
};

export function setUpTimer(): void {
  setUpBoard();
  setUpControls();
  setUpWall();
}

/** Whether the timer must stay on the screen after the end of `run`, for a field that is in use. */
export function hasFieldInUse(run: Run): boolean {
  return find("asks").dataset.run === run.entry.id && unfinished(find("asks")).length > 0;
}

export function drawTimer(run: Run, state: State): void {
  const { view, isClass, announcement } = run;
  const wall = isClass ? wallOf(run) : null;
  const [board, phase] = [wall?.board ?? run.board, wall?.next ? "ready" : phaseOf(run)];
  const leadIn = Math.max(0, Math.ceil((state.startsAt - uptime()) / 1000));
  const clock = run.isInLeadIn ? String(leadIn) : view.clock;
  const trail = view.blocks.flatMap((block) => [
    block.label,
    block.vest && `${formatLoad(block.vest)} vest`,
    isClass ? roundOfClass(block, run) : block.loop_state?.text,
  ]);

  find("timer").dataset.phase = phase;
  find("timer").classList.toggle("wall", isClass);
  find("clock").style.setProperty("--length", String(Math.max(4, clock.length)));
  find<HTMLProgressElement>("progress").value = view.progress;
  find("silent").hidden = !isSilent();
  setText(find("phase"), PHASES[phase]);
  setText(
    find("rounds"),
    [wall?.next, ...trail, ...marksOf(view.step)].filter(Boolean).join(" · "),
  );
  setText(find("totals"), wall ? wall.finishers : totalsText(view));
  setText(find("clock"), clock);
  // With no timer and no cap, nothing but a key moves a class on.
  const hint = isClass && view.status === "running" && !view.can_extend && "K moves on";
  const upcoming = [run.isLive && upcomingText(view, board), hint].filter(Boolean).join(" · ");
  setText(find("upcoming"), announcement ?? upcoming);
  drawCap(run);
  drawQuestions(run);
  drawControls(run, state);
  drawBoard(board);
}

/** A field that is in use stays, though the run has moved on from its step. */
function drawQuestions(run: Run): void {
  const asks = find("asks");
  // Another run may ask the same, and has no part in what was typed here.
  if (asks.dataset.run !== run.entry.id) drawFields(asks, []);
  asks.dataset.run = run.entry.id;
  const asked = run.isClass ? [] : run.board.questions;
  const isPast = (it: Question): boolean =>
    asked.every((own) => identityOf(own) !== identityOf(it));
  drawFields(asks, [...unfinished(asks).filter(isPast), ...asked]);
}

function phaseOf({ view: { status, step }, entry, announcement }: Run): keyof typeof PHASES {
  if (entry.over) return "over";
  if (status === "ready" || status === "paused") return status;
  if (announcement !== null || step?.interrupt) return "now";
  if (step === null) return "wait";
  return step.rest ? "rest" : "work";
}

function marksOf(step: Step | null): (string | false)[] {
  if (step === null) return [];
  return [
    step.athlete !== null && `Athlete ${step.athlete}`,
    step.resumes !== null && "Resumed",
    step.any_order && "Any order",
    step.tiebreak && "Tiebreak",
  ];
}

function totalsText({ blocks, elapsed_ms }: View): string {
  const capped = blocks.findLast((block) => block.cap);
  if (!capped?.cap) return `Total ${minutes(elapsed_ms)}`;
  const earned = capped.cap_extension_ms ? ` (+${minutes(capped.cap_extension_ms)})` : "";
  return `Cap in ${capped.cap.clock}${earned}`;
}

/** The step to come is named only where the board does not show it. */
function upcomingText({ blocks }: View, { lines, next }: Board): string {
  const due = blocks.flatMap(({ interrupt: it }) => (it?.clock ? `${it.text} in ${it.clock}` : []));
  const isListed = lines.some(({ standing }) => standing === "to_come");
  return [...due, ...(isListed ? [] : [next ? `Next: ${next}` : "Last step"])].join(" · ");
}
