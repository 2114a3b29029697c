// What a class is shown: the work of both divisions, and who has finished.

import type { BlockView, Board, BoardLine, Plan, View } from "wodloop/init";
import { formatLoad, plan } from "wodloop/init";
import { restore, type Saved } from "./logbook";
import type { Run } from "./run";

/** A class as it stands until its run's board changes. */
export interface Wall {
  lines: BoardLine[];
  /** The level, the section, and the round if all are in the same one. */
  trail: (string | null | undefined)[];
  /** Whether it is counting down to a section. */
  isBetween: boolean;
  /** The times of those who have finished this part. */
  finishes: number[];
  /** The work that breaks into each block, by the block's id. */
  interrupts: Map<number, string>;
}

type Both<T> = [men: T, women: T];

const walls = new WeakMap<Board, Wall>();

export function wallOf(run: Run): Wall {
  const wall = walls.get(run.board) ?? look(run);
  walls.set(run.board, wall);
  return wall;
}

/** The class's run is the men's. The women's is the same run, restored with the other division. */
function look({ runtime, view, board, controls }: Run): Wall {
  const [program, options] = [runtime.program(), runtime.options()];
  const forWomen = { ...options, division: "women" } as const;
  const twin = restore({ ...JSON.parse(runtime.save()), options: forWomen } as Saved);
  const [womensBoard, womensBlocks] = [twin.board(), twin.view().blocks];
  twin.free();
  const plans: Both<Plan> = [plan(program, options), plan(program, forWomen)];
  const { section, isBetween } = placeIn(plans[0], view);
  const ofBlock = (
    at: number,
    text: (block?: BlockView) => string | null | undefined,
  ): string | null => {
    const mens = text(view.blocks[at]);
    return mens ? merged(mens, text(womensBlocks[at]) ?? mens) : null;
  };

  // Nobody presses, so the class is on one step only where a clock puts it there.
  const isTimed = Boolean(view.step?.timer);
  const isTogether = !isBetween && (isTimed || view.blocks.some(({ kind }) => kind === "interval"));
  const [mens, womens] = isTogether
    ? [board.lines, womensBoard.lines]
    : (plans.map((it) => linesOf(it, section)) as Both<BoardLine[]>);
  const lines = mens.map(
    (line, at): BoardLine => ({
      ...line,
      text: merged(line.text, womens[at]?.text ?? line.text),
      notes: line.notes.map((note, own) => merged(note, womens[at]?.notes[own] ?? note)),
      standing: line.standing === "current" && !isTimed ? "to_come" : line.standing,
    }),
  );
  const rounds = view.blocks.flatMap(({ kind, loop_state }, at) => [
    ofBlock(at, (it) => it?.vest && `${formatLoad(it.vest)} vest`),
    isTimed || kind === "interval" ? loop_state?.text : null,
  ]);
  const interrupts = view.blocks.map(
    ({ id }, at) => [id, ofBlock(at, (it) => it?.interrupt?.text) ?? ""] as const,
  );
  return {
    lines,
    trail: [plans[0].sections[section]?.label, program.level?.name, ...(isTogether ? rounds : [])],
    isBetween,
    finishes: runtime.scores({ maxSplits: 0 })[controls.part - 1]?.finishes_ms ?? [],
    interrupts: new Map(interrupts),
  };
}

/** The section that is under way, or that a countdown leads to. */
function placeIn(
  { sections }: Plan,
  { blocks, step }: View,
): { section: number; isBetween: boolean } {
  // A day of several sections is run by one outermost block, with the countdowns as its own steps.
  const statement = sections.length > 1 ? (blocks[0]?.loop_state?.position ?? 0) : 0;
  const starts = sections.map(({ lines }) => lines[0]?.path[0] ?? 0);
  const section = Math.max(
    0,
    starts.findLastIndex((it) => it <= statement),
  );
  const isBetween =
    section > 0 && starts[section] === statement && blocks.length === 2 && step?.rest === true;
  return { section, isBetween };
}

function linesOf({ sections, notes }: Plan, section: number): BoardLine[] {
  const lines = sections[section]?.lines ?? [];
  const closing = section === sections.length - 1 ? notes : [];
  return lines.map((line, at) => ({
    ...line,
    notes: [...line.notes, ...(at === lines.length - 1 ? closing : [])],
    standing: (lines[at + 1]?.depth ?? 0) > line.depth ? "heading" : "to_come",
  }));
}

/** `10 thrusters 95/65lb`, from `10 thrusters 95lb` and `10 thrusters 65lb`. */
function merged(mens: string, womens: string): string {
  const number = /(\d+(?:[.,]\d+)*)/;
  const [his, hers] = [mens.split(number), womens.split(number)];
  const isWord = (at: number): boolean => at % 2 === 0;
  if (his.length !== hers.length || his.some((it, at) => isWord(at) && it !== hers[at]))
    return `${mens} / ${womens}`;
  return his.map((it, at) => (it === hers[at] ? it : `${it}/${hers[at]}`)).join("");
}
