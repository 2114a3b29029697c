import type { Step, View } from "wodloop";
import { find, make, minutes, setText, showPage } from "./dom";

const PHASES = {
  ready: "Get ready",
  work: "▲ Work",
  interrupt: "◆ Interrupt",
  rest: "■ Rest",
  wait: "■ Wait",
  paused: "❚❚ Paused",
};

/** Draws a run that is under way, or `leadIn` seconds from its start. */
export function drawTimer(view: View, leadIn: number): void {
  const phase = phaseOf(view);
  const step = phase === "ready" ? view.upcoming : view.step;
  const clock = phase === "ready" ? String(leadIn) : view.clock;
  const levels = view.blocks.flatMap((block) => [block.label, block.loop_state?.text]);
  const notes = [...(step?.movements.map(({ note }) => note) ?? []), ...(step?.notes ?? [])];

  showPage("timer");
  find("timer").dataset.phase = phase;
  find("clock").style.setProperty("--length", String(Math.max(4, clock.length)));
  find<HTMLProgressElement>("progress").value = view.progress;
  setText("phase", PHASES[phase]);
  setText("rounds", [...levels, ...marksOf(step)].filter(Boolean).join(" · "));
  setText("totals", totalsText(view));
  setText("clock", clock);
  setText("notes", notes.filter(Boolean).join(" · "));
  setText("upcoming", phase === "ready" ? "" : upcomingText(view));
  drawMovements(step?.rest ? ["Rest"] : (step?.movements.map(({ text }) => text) ?? ["Done"]));

  setText("next-label", phase === "ready" ? "Start now" : "Next");
  setText("pause-label", phase === "paused" ? "Resume" : "Pause");
  const hasRounds = view.blocks.some((block) => block.loop_state?.text || block.cap_extension_ms);
  const usable = {
    next: step !== null,
    pause: phase !== "ready",
    undo: view.can_undo,
    round: hasRounds && view.step !== null,
    penalty: view.can_take_penalty,
    finish: view.can_finish_part,
    skip: phase !== "ready",
  };
  // Few workouts have a penalty, so its button takes no room in the others.
  find("penalty").hidden = !view.blocks.some(({ interrupt }) => interrupt?.penalty);
  for (const [id, isUsable] of Object.entries(usable))
    find<HTMLButtonElement>(id).disabled = !isUsable;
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

function upcomingText({ blocks, upcoming }: View): string {
  const due = blocks.flatMap(({ interrupt: it }) => (it?.clock ? `${it.text} in ${it.clock}` : []));
  return [...due, upcoming ? `Next: ${upcoming.text}` : "Last step"].join(" · ");
}

function drawMovements(texts: string[]): void {
  const list = find("movements");
  if (list.textContent === texts.join("")) return;
  list.style.setProperty("--lines", String(texts.length));
  list.replaceChildren(...texts.map((text) => make("li", "", text)));
}
