// A run that is under way, or in its lead-in.

import { type Board, formatLoad, type Question, type Step, type View } from "wodloop/init";
import { isSilent } from "../../device/beeper";
import { uptime } from "../../device/clock";
import { wallOf } from "../../state/class";
import type { Run } from "../../state/run";
import type { State } from "../../state/store";
import { minutes } from "../../words";
import { find, setText } from "../dom";
import { drawFields, identityOf, unfinished } from "../fields";
import { drawBoard, setUpBoard } from "./board";
import { drawControls, setUpControls } from "./controls";
import { drawCap, drawWall, setUpWall } from "./wall";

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
  const wall = run.isClass ? wallOf(run) : null;
  const phase = wall?.isBetween && run.view.status === "running" ? "ready" : phaseOf(run);
  const leadIn = Math.max(0, Math.ceil((state.startsAt - uptime()) / 1000));
  const clock = run.isInLeadIn ? String(leadIn) : run.view.clock;

  find("timer").dataset.phase = phase;
  find("timer").classList.toggle("wall", run.isClass);
  find("clock").style.setProperty("--length", String(Math.max(4, clock.length)));
  find<HTMLProgressElement>("progress").value = run.view.progress;
  find("silent").hidden = !isSilent();
  setText(find("phase"), PHASES[phase]);
  setText(find("clock"), clock);
  drawCap(run);
  drawQuestions(run);
  drawControls(run, state);
  if (wall === null) drawOwnWork(run);
  else drawWall(run, wall);
}

function drawOwnWork({ view, board, isLive }: Run): void {
  const trail = view.blocks.flatMap(({ label, vest, loop_state }) => [
    label,
    vest && `${formatLoad(vest)} vest`,
    loop_state?.text,
  ]);
  setText(find("rounds"), [...trail, ...marksOf(view.step)].filter(Boolean).join(" · "));
  setText(find("totals"), totalsText(view));
  setText(find("upcoming"), isLive ? upcomingText(view, board) : "");
  drawBoard(board.lines, ({ standing }) => standing === "current");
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

function phaseOf({ view: { status, step }, entry, announced }: Run): keyof typeof PHASES {
  if (entry.over) return "over";
  if (status === "ready" || status === "paused") return status;
  if (announced !== null || step?.interrupt) return "now";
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
