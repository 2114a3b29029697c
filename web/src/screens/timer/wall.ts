// The timer as a class sees it, from across the gym.

import type { Wall } from "../../state/class";
import type { Run } from "../../state/run";
import { places } from "../../words";
import { find, isStale, setText } from "../dom";
import { drawBoard } from "./board";

/** How long the buttons stay after the pointer has moved. */
const SHOWN_MS = 3000;
const MOST_FINISHERS = 4;

export function setUpWall(): void {
  let hiding = 0;
  const show = (): void => {
    find("timer").classList.add("pointed");
    clearTimeout(hiding);
    hiding = setTimeout(() => find("timer").classList.remove("pointed"), SHOWN_MS);
  };
  // A pointer that lies still is also reported, when the screen changes under it.
  find("timer").onpointermove = ({ movementX, movementY }) => (movementX || movementY) && show();
  find("timer").addEventListener("click", ({ detail }) => detail > 0 && show());
  new ResizeObserver(narrowDials).observe(find("timer"));
}

export function drawWall(
  { view, announced }: Run,
  { lines, trail, finishes, interrupts }: Wall,
): void {
  const due = view.blocks.map(
    ({ id, interrupt }) => interrupt?.clock && `${interrupts.get(id)} in ${interrupt.clock}`,
  );
  // With no timer and no cap, nothing but a key moves a class on.
  const hint = view.status === "running" && !view.can_extend && "No clock ends this. K moves on.";
  const upcoming = announced === null ? [...due, hint] : [interrupts.get(announced)];
  setText(find("rounds"), trail.filter(Boolean).join(" · "));
  setText(find("totals"), places(finishes).slice(-MOST_FINISHERS).reverse().join("\u2003"));
  setText(find("upcoming"), upcoming.filter(Boolean).join(" · "));
  drawBoard(lines, () => true);
}

/** Shows the cap beside the clock, at the same size. */
export function drawCap({ isClass, view }: Run): void {
  const cap = isClass ? view.blocks.findLast((it) => it.cap)?.cap : null;
  find("cap-dial").hidden = !cap || cap.clock === view.clock;
  setText(find("cap"), cap?.clock ?? "");
  const shape = [
    isClass,
    find("cap-dial").hidden,
    find("clock").textContent?.length,
    cap?.clock.length,
  ];
  if (isStale(find("cap-dial"), String(shape))) narrowDials();
}

/** On a wall the digits keep their height, so those that are too wide are made narrower. */
function narrowDials(): void {
  for (const digits of [find("clock"), find("cap")]) {
    const share = (digits.parentElement?.clientWidth ?? 0) / (digits.offsetWidth || 1);
    digits.style.setProperty("--narrowed", String(Math.min(1, share)));
  }
}
