import type { View } from "wodloop";
import { find, make, minutes, setText, showPage } from "./dom";

const PHASES = {
  ready: "Get ready",
  work: "▲ Work",
  rest: "■ Rest",
  wait: "■ Wait",
  paused: "❚❚ Paused",
};

/** Draws a run that is under way, or `leadIn` seconds from its start. */
export function drawTimer(view: View, leadIn: number): void {
  const phase = phaseOf(view);
  const step = phase === "ready" ? view.upcoming : view.step;
  const clock = phase === "ready" ? String(leadIn) : view.clock;
  const cap = view.blocks.findLast((block) => block.cap)?.cap;
  const levels = view.blocks.flatMap((block) => [block.label, block.loop_state?.text]);
  const notes = [...(step?.movements.map(({ note }) => note) ?? []), ...(step?.notes ?? [])];

  showPage("timer");
  find("timer").dataset.phase = phase;
  find("clock").style.setProperty("--length", String(Math.max(4, clock.length)));
  find<HTMLProgressElement>("progress").value = view.progress;
  setText("phase", PHASES[phase]);
  setText("rounds", levels.filter(Boolean).join(" · "));
  setText("totals", cap ? `Cap in ${cap.clock}` : `Total ${minutes(view.elapsed_ms)}`);
  setText("clock", clock);
  setText("notes", notes.filter(Boolean).join(" · "));
  setText("upcoming", phase === "ready" ? "" : upcomingText(view));
  drawMovements(step?.rest ? ["Rest"] : (step?.movements.map(({ text }) => text) ?? ["Done"]));

  setText("next-label", phase === "ready" ? "Start now" : "Next");
  setText("pause-label", phase === "paused" ? "Resume" : "Pause");
  const hasRounds = view.blocks.some((block) => block.loop_state?.text);
  const usable = {
    next: step !== null,
    pause: phase !== "ready",
    undo: view.can_undo,
    round: hasRounds && view.step !== null,
  };
  for (const [id, isUsable] of Object.entries(usable))
    find<HTMLButtonElement>(id).disabled = !isUsable;
}

function phaseOf({ status, step }: View): keyof typeof PHASES {
  if (status === "ready" || status === "paused") return status;
  if (step === null) return "wait";
  return step.rest ? "rest" : "work";
}

function upcomingText({ upcoming }: View): string {
  return upcoming ? `Next: ${upcoming.text}` : "Last step";
}

function drawMovements(texts: string[]): void {
  const list = find("movements");
  if (list.textContent === texts.join("")) return;
  list.style.setProperty("--lines", String(texts.length));
  list.replaceChildren(...texts.map((text) => make("li", "", text)));
}
