// What one entry of the logbook comes to. None of it is stored.

import type { Options, Plan, Runtime, Score, Status } from "wodloop/init";
import { parse, plan, workKeys } from "wodloop/init";
import { capitalised } from "../words";
import { CLASSICS } from "./day";
import { isOver, restore, type Saved } from "./logbook";

const MOST_LINES = 12;
const MOST_MOVEMENTS = 3;

export interface Summary {
  title: string;
  /** The first lines of its plan. */
  work: string;
  /** All that a search may find it by. */
  words: string;
  status: Status;
  isClass: boolean;
  /** Whether it is only a clock, which says nothing of what was done. */
  isBareTimer: boolean;
  parts: Part[];
}

/** One score of a run. */
export interface Part {
  score: Score;
  /** What the scores of the same work share. */
  key: string;
  /** The name of that work. */
  name: string;
  /** Whether the timer or the athlete has said anything of it. */
  isKnown: boolean;
}

const summaries = new WeakMap<Saved, Summary>();

/** The title of each classic, by the key of its work in either division. */
let classics: Map<string, string | null> | undefined;

function classicOf(key: string): string | null {
  const divisions: Options[] = [{ division: "men" }, { division: "women" }];
  classics ??= new Map(
    CLASSICS.map((it) => parse(it).program).flatMap((program) =>
      divisions.map((it) => [workKeys(program, it).join(), program.title ?? null] as const),
    ),
  );
  return classics.get(key) ?? null;
}

/** What a workout with no title is called: its movements, or else its first line. */
function nameOfWork(planned: Plan): string {
  const names = movementsOf(planned);
  const more = names.length > MOST_MOVEMENTS ? "…" : "";
  const name =
    names.slice(0, MOST_MOVEMENTS).join(", ") + more || planned.sections[0]?.lines[0]?.text;
  return capitalised(name ?? "Workout");
}

/** The names of the movements that count. A bare timer has only a step named Work. */
function movementsOf({ totals, sections }: Plan): string[] {
  const counted = sections.some((it) => it.scored) ? sections.filter((it) => it.scored) : sections;
  const text = counted.flatMap(({ lines }) => lines.map((it) => it.text)).join();
  return totals.map(({ name }) => name).filter((it) => it && it !== "Work" && text.includes(it));
}

function summarize(runtime: Runtime): Summary {
  const [program, options, status] = [runtime.program(), runtime.options(), runtime.status()];
  const planned = plan(program, options);
  const [{ sections }, keys] = [planned, runtime.workKeys()];
  const lone = sections.length === 1 ? sections[0]?.label : null;
  const name = planned.title ?? classicOf(keys.join()) ?? nameOfWork(planned);
  const title = [name, lone].filter(Boolean).join(" · ");
  const answers = status === "ready" ? runtime.questions().filter((it) => it.answer !== null) : [];

  const parts = runtime.scores({ maxSplits: 0 }).map((score, position, all): Part => {
    const [key, rank] = [keys[position] ?? "", program.level?.rank ?? 1];
    const isAnswered = (part: number): boolean => answers.some((it) => it.part === part);
    const section = sections.find(({ label }) => label !== null && label === score.label);
    const lines = section?.lines.slice(0, MOST_MOVEMENTS).map(({ text }) => text);
    const own = lines ? `${score.label}: ${lines.join(", ")}` : `${name}, part ${position + 1}`;
    return {
      score,
      // A score that was typed for another level is not of the work that was on the screen.
      key: (score.level_rank ?? rank) === rank ? key : `${key} ${score.level}`,
      name: classicOf(key) ?? (all.length > 1 ? own : title),
      isKnown: status !== "ready" || [position + 1, ...score.total_of].some(isAnswered),
    };
  });
  const lines = sections.flatMap((it) => it.lines).map(({ text }) => text);
  const isBareTimer = lines.some((it) => /\bWork$/.test(it)) && movementsOf(planned).length === 0;
  const words = [title, ...parts.map((it) => it.name), ...new Set(lines)].join(" ");
  return {
    title,
    work: lines.slice(0, MOST_LINES).join(" · "),
    words,
    status,
    isClass: options.class_clock,
    isBareTimer,
    parts,
  };
}

/** A run as it stands now, or null if it is damaged. */
export function summaryOf(run: Saved): Summary | null {
  const known = summaries.get(run);
  if (known !== undefined) return known;
  try {
    const runtime = restore(run);
    runtime.handle("tick", Date.now(), { maxEvents: 0 });
    const summary = summarize(runtime);
    if (isOver(runtime) || summary.status === "ready") summaries.set(run, summary);
    runtime.free();
    return summary;
  } catch {
    return null;
  }
}
