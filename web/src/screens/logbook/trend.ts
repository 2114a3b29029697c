// A chart of scores over time.

import { date } from "../../words";
import { make } from "../dom";

export interface Point {
  date: number;
  text: string;
  /** Its height in the chart, unless it is left out. */
  value: number | null;
  isBest: boolean;
}

/** The share of the chart's height that is left free above and below, in percent. */
const MARGIN = 14;

function shape(
  tag: string,
  attributes: Record<string, string>,
  ...children: (Node | string)[]
): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** Gives each of `values` its place between the least and the greatest, in percent. */
function spread(values: number[], margin: number): number[] {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const share = (it: number): number => (most > least ? (it - least) / (most - least) : 0.5);
  return values.map((it) => margin + share(it) * (100 - 2 * margin));
}

/** The chart of `all`, of which the latest comes first. There is none unless two have a value. */
export function trend(all: Point[]): HTMLElement[] {
  const points = all.filter(({ value }) => value !== null).reverse();
  if (points.length < 2) return [];
  const xs = spread(
    points.map((it) => it.date),
    3,
  ).map((it) => `${it}%`);
  const heights = spread(
    points.map((it) => it.value ?? 0),
    MARGIN,
  );
  const ys = heights.map((it) => `${100 - it}%`);
  const marks = points.flatMap(({ text, isBest }, at) => {
    const [x = "", y = "", x1 = x, y1 = y] = [xs[at], ys[at], xs[at - 1], ys[at - 1]];
    const dot = shape(
      "circle",
      { cx: x, cy: y, r: "0.3em", class: isBest ? "top" : "" },
      shape("title", {}, text),
    );
    return [shape("line", { x1, y1, x2: x, y2: y }), dot];
  });
  const textAt = (height: number): string => points[heights.indexOf(height)]?.text ?? "";
  const scale = [
    shape("text", { x: "0", y: "0.9em" }, textAt(Math.max(...heights))),
    shape("text", { x: "0", y: "99%" }, textAt(Math.min(...heights))),
  ];
  const chart = shape(
    "svg",
    { role: "img", "aria-label": "The scores below, over time" },
    ...marks,
    ...scale,
  );
  const ends = [points[0], points.at(-1)].map((it) => make("small", "", date(it?.date ?? 0)));
  return [make("figure", "trend", chart, make("figcaption", "", ...ends))];
}
