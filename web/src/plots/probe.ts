// Which of a chart's points is under the pointer. For lines, the points are the history's rows, and not the overview's.
import { clamp } from "../clamp";
import { shareOf } from "./axis";
import type { Chart } from "./chart";
import { seriesOf } from "./figure";
import { barSides } from "./marks";

/** A place in a plot, in shares of its axes. `aspect` is the plot's width over its height. */
export interface Pointer {
  x: number;
  y: number;
  aspect: number;
}

export const hasBars = ({ figure }: Chart) => figure.kind === "bars" || figure.kind === "histogram";

function placesOf(chart: Chart): number[] {
  return chart.figure.kind === "lines" ? (chart.history.columns[0] ?? []) : chart.xs;
}

/** Each series's value at the point. */
export function heightsAt({ figure, history, ys }: Chart, n: number): number[] {
  if (figure.kind !== "lines") return [ys[0]?.[n] ?? NaN];
  return seriesOf(figure).map(({ column }) => history.columns[1 + column]?.[n] ?? NaN);
}

export function placeAt(chart: Chart, n: number): number | undefined {
  return placesOf(chart)[n];
}

export function nearestPoint(chart: Chart, pointer: Pointer): number | null {
  const places = placesOf(chart);
  const distanceTo = (n: number) => {
    if (hasBars(chart)) {
      const [left, right] = barSides(chart, n);
      return Math.max(left - pointer.x, pointer.x - right);
    }
    const across = shareOf(chart.x, places[n] ?? NaN) - pointer.x;
    if (chart.figure.kind === "lines") return Math.abs(across);
    return Math.hypot(across * pointer.aspect, shareOf(chart.y, chart.ys[0]?.[n] ?? NaN) - pointer.y);
  };
  let [nearest, least] = [-1, Infinity];
  for (let n = 0; n < places.length; n++) {
    const distance = distanceTo(n);
    if (distance <= least) [nearest, least] = [n, distance];
  }
  return nearest < 0 ? null : nearest;
}

/** The point that is `steps` on from one, or from the end: dots go from left to right, and the others in order. */
export function pointAfter(chart: Chart, from: number | null, steps: number): number | null {
  const places = placesOf(chart);
  const order = [...places.keys()];
  if (chart.figure.kind === "dots") order.sort((a, b) => (places[a] ?? 0) - (places[b] ?? 0));
  const start = from !== null && from < order.length ? order.indexOf(from) : steps > 0 ? -1 : order.length;
  return order[clamp(start + steps, 0, order.length - 1)] ?? null;
}

export function pointCount(chart: Chart): number {
  return placesOf(chart).length;
}
