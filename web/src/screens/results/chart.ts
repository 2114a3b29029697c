import type { Score } from "wodloop/init";
import { minutes } from "../../words";
import { isStale, make } from "../dom";

/** A bar for each round or interval, unless there is only one. */
export function drawChart(chart: HTMLElement, { kind, splits }: Score): void {
  if (!isStale(chart, JSON.stringify(splits))) return;
  const values = splits.map((split) => (kind === "reps" ? split.reps : split.duration_ms));
  const largest = Math.max(1, ...values);
  const rows = splits.map(({ label, reps, duration_ms, whole }, index) => {
    const bar = make("span", whole ? "bar" : "bar partial");
    bar.style.width = `${(100 * (values[index] ?? 0)) / largest}%`;
    const value = kind === "reps" ? `${reps} reps` : minutes(duration_ms);
    return make("li", "", make("span", "", label), make("span", "", bar), make("b", "", value));
  });
  chart.replaceChildren(...(rows.length > 1 ? rows : []));
}
