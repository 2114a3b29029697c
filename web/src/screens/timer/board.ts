// The whole round, as large as it fits.

import type { BoardLine } from "wodloop/init";
import { find, isStale, make } from "../dom";

/** Below this size in pixels the list scrolls instead. */
const SMALLEST = 16;
/** A line is kept whole, unless that makes the type smaller than this share of what it could be. */
const WORTH_WRAPPING = 0.7;

/** On a wall, a list of more lines has two columns. */
const MOST_IN_ONE_COLUMN = 3;

/** Whether lines break nowhere, between words, or within them. */
type Lines = "whole" | "wrapped" | "broken";

export function setUpBoard(): void {
  new ResizeObserver(fit).observe(find("work"));
}

/** Draws `lines`, with the notes of those that are `inHand`. */
export function drawBoard(lines: BoardLine[], inHand: (line: BoardLine) => boolean): void {
  if (!isStale(find("board"), JSON.stringify(lines))) return;
  find("board").replaceChildren(...lines.map((it) => line(it, inHand(it))));
  find("board").classList.toggle("long", lines.length > MOST_IN_ONE_COLUMN);
  fit();
}

function line({ depth, text, notes, standing }: BoardLine, hasNotes: boolean): HTMLElement {
  const remarks = hasNotes ? notes.map((note) => make("small", "", note)) : [];
  const element = make("li", standing, make("span", "", text), ...remarks);
  element.style.setProperty("--depth", String(depth));
  if (standing === "current") element.ariaCurrent = "step";
  return element;
}

function fit(): void {
  const [box, board] = [find("work"), find("board")];
  const [whole, wrapped] = [largest(box, board, "whole"), largest(box, board, "wrapped")];
  if (whole !== null && whole >= WORTH_WRAPPING * (wrapped ?? 0)) setType(board, whole, "whole");
  else setType(board, wrapped ?? SMALLEST, wrapped === null ? "broken" : "wrapped");
  const current = board.querySelector<HTMLElement>(".current");
  box.scrollTop = (current?.offsetTop ?? 0) - box.clientHeight / 4;
}

/** The largest type in which `board` fits in `box`, if any does. */
function largest(box: HTMLElement, board: HTMLElement, lines: Lines): number | null {
  const fits = (size: number): boolean => {
    setType(board, size, lines);
    const isTooWide = [...board.children].some((it) => it.scrollWidth > it.clientWidth);
    return board.offsetHeight <= box.clientHeight && !isTooWide;
  };
  let [low, high] = [SMALLEST, Math.min(box.clientWidth / 8, innerHeight / 6)];
  while (high - low > 1) {
    const middle = (low + high) / 2;
    if (fits(middle)) low = middle;
    else high = middle;
  }
  return fits(low) ? low : null;
}

function setType(board: HTMLElement, size: number, lines: Lines): void {
  board.style.fontSize = `${size}px`;
  board.dataset.lines = lines;
}
