import type { PlanDuration, Score } from "wodloop/init";

/** `3:42`, or `1:03:42` */
export function minutes(ms: number): string {
  const seconds = Math.floor(ms / 1000);
  const padded = (number: number): string => String(number % 60).padStart(2, "0");
  const [hours, whole] = [Math.floor(seconds / 3600), Math.floor(seconds / 60)];
  return `${hours > 0 ? `${hours}:${padded(whole)}` : whole}:${padded(seconds)}`;
}

/** `12:00`, `8:00 to 20:00`, `up to 10:00`, `at least 8:00` or `no time limit` */
export function length({ least_ms: least, most_ms: most }: PlanDuration): string {
  if (most === null) return least > 0 ? `at least ${minutes(least)}` : "no time limit";
  if (least === most) return minutes(most);
  return `${least > 0 ? minutes(least) : "up"} to ${minutes(most)}`;
}

/** `1. 7:41`, `2. 7:58` and so on, for the `times` of a class's finishers. */
export function places(times: number[]): string[] {
  return times.map((time, position) => `${position + 1}. ${minutes(time)}`);
}

export function capitalised(text: string): string {
  return text.replace(/^./, (it) => it.toUpperCase());
}

/** A score with the level that it was done at. */
export function scoreText({ text, level }: Score): string {
  return level === null ? text : `${text} · ${level}`;
}

/** One of the engine's messages, which mark an example as Markdown marks code. */
export function quoted(message: string): string {
  return message.replace(/`([^`\s][^`]*)`/g, "“$1”");
}

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
const DATE_AND_TIME = new Intl.DateTimeFormat(undefined, {
  dateStyle: "medium",
  timeStyle: "short",
});

export function date(unixTime: number): string {
  return DATE.format(unixTime);
}

export function dateAndTime(unixTime: number): string {
  return DATE_AND_TIME.format(unixTime);
}

/** What tells one score of a run from its others. */
export function scoreName(scores: Score[], position: number): string {
  const { label, scored, total_of } = scores[position] as Score;
  if (total_of.length > 0) return label === null ? "Total" : `${label}, total`;
  const isShared = [scores[position - 1], scores[position + 1]].some((it) => it?.label === label);
  if (label !== null) return isShared ? `${label}, part ${position + 1}` : label;
  if (scores.length > 1) return `Part ${position + 1}`;
  return scored ? "Score" : "Result";
}
