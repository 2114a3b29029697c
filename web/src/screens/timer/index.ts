// A run that is under way, or in its lead-in.

import { type Board, formatLoad, type Step, type View } from "wodloop/init";
import { isSilent } from "../../device/beeper";
import { uptime } from "../../device/clock";
import type { Run } from "../../state/run";
import type { State } from "../../state/store";
import { find, isStale, setText } from "../dom";
import { drawFields } from "../fields";
import { minutes } from "../words";
import { drawBoard, setUpBoard } from "./board";
import { drawControls, setUpControls } from "./controls";

const PHASES = {
  ready: "Get ready",
  work: "▲ Work",
  interrupt: "◆ Interrupt",
  rest: "■ Rest",
  wait: "■ Wait",
  paused: "❚❚ Paused",
};

export function setUpTimer(): void {
  setUpBoard();
  setUpControls();
}

export function drawTimer(run: Run, state: State): void {
  const { view, board } = run;
  const phase = phaseOf(view);
  const leadIn = Math.max(0, Math.ceil((state.startsAt - uptime()) / 1000));
  const clock = phase === "ready" ? String(leadIn) : view.clock;
  const trail = view.blocks.flatMap(({ label, vest, loop_state }) => [
    label,
    vest && `${formatLoad(vest)} vest`,
    loop_state?.text,
  ]);

  find("timer").dataset.phase = phase;
  find("clock").style.setProperty("--length", String(Math.max(4, clock.length)));
  find<HTMLProgressElement>("progress").value = view.progress;
  find("silent").hidden = !isSilent();
  setText(find("phase"), PHASES[phase]);
  setText(find("rounds"), [...trail, ...marksOf(view.step)].filter(Boolean).join(" · "));
  setText(find("totals"), totalsText(view));
  setText(find("clock"), clock);
  setText(find("upcoming"), phase === "ready" ? "" : upcomingText(view, board));
  // Another run may ask the same, and has no part in what was typed here.
  if (isStale(find("asks"), run)) drawFields(find("asks"), []);
  drawFields(find("asks"), board.questions);
  drawControls(run, state);
  drawBoard(board);
}

function phaseOf({ status, step }: View): keyof typeof PHASES {
  if (status === "ready" || status === "paused") return status;
  if (step === null) return "wait";
  if (step.rest) return "rest";
  return step.interrupt ? "interrupt" : "work";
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
