// What a class sees beyond what one athlete does: both divisions, the cap and the finishers.

import type { BlockView, Board, BoardLine } from "wodloop/init";
import { restore, type Saved } from "../../state/logbook";
import type { Run } from "../../state/run";
import { minutes } from "../../words";
import { find, isStale, setText } from "../dom";

/** How long the buttons stay after the pointer has moved. */
const SHOWN_MS = 3000;
const MOST_FINISHERS = 4;

/** What the wall shows until the run's board changes. */
interface Wall {
  board: Board;
  finishers: string;
  /** The section that the countdown under way leads to. */
  next: string | null;
}

const walls = new WeakMap<Board, Wall>();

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

export function wallOf(run: Run): Wall {
  const { runtime, board, view, controls } = run;
  const known = walls.get(board);
  if (known !== undefined) return known;
  const scores = runtime.scores({ maxSplits: 0 });
  const times = scores[controls.part - 1]?.finishes_ms ?? [];
  const places = times.map((time, position) => `${position + 1}. ${minutes(time)}`);
  // A countdown between sections is the only rest that stands in none of them.
  const isBetween = view.step?.rest && view.blocks.length === 2 && controls.part < scores.length;
  const full = withWomens(run);
  // Nobody presses, so only a step with a timer is the one that all are on.
  const isShared = ({ standing }: BoardLine): boolean =>
    standing !== "current" || Boolean(view.step?.timer);
  const lines = full.lines
    .slice(isBetween ? 1 : 0)
    .map((it): BoardLine => (isShared(it) ? it : { ...it, standing: "to_come" }));
  const wall = {
    board: { ...full, lines },
    finishers: places.slice(-MOST_FINISHERS).reverse().join("\u2003"),
    next: isBetween ? (scores[controls.part]?.label ?? null) : null,
  };
  walls.set(board, wall);
  return wall;
}

/** The board of the men's run, with the amounts of the same run for women beside its own. */
function withWomens({ runtime, board }: Run): Board {
  const saved = JSON.parse(runtime.save()) as Saved & { options: object };
  const twin = restore({ ...saved, options: { ...saved.options, division: "women" } } as Saved);
  const womens = twin.board();
  twin.free();
  const lines = board.lines.map((it, at) => ({
    ...it,
    text: both(it.text, womens.lines[at]?.text),
  }));
  return { ...board, lines, next: board.next && both(board.next, womens.next ?? undefined) };
}

/** `10 thrusters 95/65lb`, from `10 thrusters 95lb` and `10 thrusters 65lb`. */
function both(mens: string, womens: string = mens): string {
  const number = /(\d+(?:[.,]\d+)*)/;
  const [his, hers] = [mens.split(number), womens.split(number)];
  const isWord = (at: number): boolean => at % 2 === 0;
  if (his.length !== hers.length || his.some((it, at) => isWord(at) && it !== hers[at]))
    return `${mens} / ${womens}`;
  return his.map((it, at) => (it === hers[at] ? it : `${it}/${hers[at]}`)).join("");
}

/** The round that a class is in, if the clock keeps them together, and else how many they do. */
export function roundOfClass({ kind, loop_state }: BlockView, { view }: Run): string | null {
  if (kind === "time_bound") return "As many rounds as possible";
  if (kind === "interval" || view.step?.timer) return loop_state?.text ?? null;
  const total = loop_state?.total_rounds ?? 1;
  return kind === "fixed" && total > 1 ? `${total} rounds` : null;
}

/** Shows the cap beside the clock, at the same size. */
export function drawCap({ isClass, view }: Run): void {
  const cap = isClass ? view.blocks.findLast((it) => it.cap)?.cap : null;
  find("cap-dial").hidden = !cap || cap.clock === view.clock;
  setText(find("cap"), cap?.clock ?? "");
  setText(find("cap-name"), "left to the cap");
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
