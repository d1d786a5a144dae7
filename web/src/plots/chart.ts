// What a figure shows at one moment of a run: its numbers and its axes.
import type { Monitor, PlotData } from "../engine/protocol";
import type { History } from "../state/history";
import type { Readout } from "../state/run";
import { extentOf, steadyRange, type Axis, type Range } from "./axis";
import { seriesOf, type Figure } from "./figure";

/** A path joins this many of its latest rows. */
const JOINED_ROWS = 2000;
/** Of the rows before those, it has at most this many, as dots: lines through a sample would cut across its loops. */
const OLDER_ROWS = 4000;

export interface Chart {
  figure: Figure;
  history: History;
  tick: number;
  x: Axis;
  y: Axis;
  /** Where each point is along x. A bar's is its place in the list, and a bin's is its number. */
  xs: number[];
  /** Their heights: a list for each line, and otherwise one list. What is not finite is not drawn. */
  ys: number[][];
  /** The least and the greatest height. */
  extent: Range | null;
  /** For a path, the tick of each point, and how many of the first points are not joined. */
  ticks: number[];
  unjoined: number;
  /** The present value of each of the figure's series. */
  latest: number[];
  /** For a plot of lists. */
  data: PlotData | null;
}

export type Source = Pick<Readout, "history" | "plots">;
type Shape = Pick<Chart, "x" | "y" | "xs" | "ys"> & Partial<Chart>;

/** It covers the whole run, so it only grows. Shares and booleans get all of 0 to 1. */
function monitorAxis(monitors: Monitor[], extent: Range | null): Axis {
  const isShare = monitors.every(({ hasBar, type }) => hasBar || type === "boolean");
  const reach = isShare ? extentOf([0, 1, extent?.low ?? 0, extent?.high ?? 0]) : extent;
  return { ...steadyRange(reach), isWhole: monitors.every(({ type }) => type === "boolean") };
}

function linesOf(figure: Figure, { overview, lastTick }: History): Shape {
  const ys = seriesOf(figure).map(({ column }) => overview.columns[column] ?? []);
  const extent = extentOf(...ys);
  const x = { ...steadyRange({ low: 0, high: Math.max(lastTick, 10) }), isWhole: true };
  return { x, y: monitorAxis(figure.monitors, extent), xs: overview.ticks, ys, extent };
}

function pathOf({ monitors }: Figure, history: History): Shape {
  const firstJoined = Math.max(history.length - JOINED_ROWS, 0);
  // A power of two, so that the sample stays the same as the run goes on.
  const stride = 2 ** Math.max(Math.ceil(Math.log2(firstJoined / OLDER_ROWS)), 0);
  const unjoined = Math.ceil(firstJoined / stride);
  const pointsOf = (place: number) => {
    const column = history.columns[place] ?? [];
    const older = Array.from({ length: unjoined }, (_, n) => column[n * stride] ?? NaN);
    return [...older, ...column.slice(firstJoined), ...history.latest.slice(place, place + 1)];
  };
  const [across = 0, up = 0] = monitors.map(({ firstColumn }) => firstColumn);
  const [xs, ys] = [pointsOf(1 + across), pointsOf(1 + up)];
  const extent = extentOf(ys, history.overview.columns[up] ?? []);
  return {
    x: monitorAxis(monitors.slice(0, 1), extentOf(xs, history.overview.columns[across] ?? [])),
    y: monitorAxis(monitors.slice(1), extent),
    xs,
    ys: [ys],
    extent,
    ticks: pointsOf(0),
    unjoined,
  };
}

/** Bars stand on zero. */
function heightAxis(heights: number[], held?: Chart): Axis {
  const extent = extentOf(heights, [0]);
  const isFlat = extent?.low === extent?.high;
  return { ...steadyRange(isFlat ? null : extent, held?.y), isWhole: heights.every(Number.isInteger) };
}

function barsOf(places: number[], heights: number[], total: number, held?: Chart): Shape {
  const x = { low: -0.5, high: Math.max(total, 1) - 0.5, isWhole: true };
  return { x, y: heightAxis(heights, held), xs: places, ys: [heights] };
}

function histogramOf(data: PlotData | null, counts: number[], held?: Chart): Shape {
  const x = data && counts.length > 0 ? { low: data.low, high: data.high, bins: counts.length } : held?.x;
  return { x: x ?? steadyRange(null), y: heightAxis(counts, held), xs: [...counts.keys()], ys: [counts] };
}

function dotsOf(xs: number[], ys: number[], held?: Chart): Shape {
  return { x: steadyRange(extentOf(xs), held?.x), y: steadyRange(extentOf(ys), held?.y), xs, ys: [ys] };
}

/** The axes of the figure's `previous` chart stay as they are if they can, unless it was of another run. */
export function chartOf(figure: Figure, { history, plots }: Source, previous?: Chart): Chart {
  const held = previous?.history === history ? previous : undefined;
  const latest = seriesOf(figure).map(({ column }) => history.latest[1 + column] ?? NaN);
  const isOfLists = figure.place !== null && figure.monitors.length === 0;
  const data = isOfLists ? (plots?.data[figure.place ?? 0] ?? null) : null;
  if (held && data && held.data === data) return held;

  const heights = data?.heights.map((height) => height ?? NaN) ?? [];
  const shapes: Record<Figure["kind"], () => Shape> = {
    lines: () => linesOf(figure, history),
    path: () => pathOf(figure, history),
    histogram: () => histogramOf(data, heights, held),
    dots: () => dotsOf(data?.places ?? [], heights, held),
    bars: () =>
      isOfLists
        ? barsOf(data?.places ?? [], heights, data?.total ?? 0, held)
        : barsOf([...latest.keys()], latest, latest.length, held),
  };
  const shape = shapes[figure.kind]();
  const tick = (isOfLists ? plots?.tick : history.latest[0]) ?? 0;
  const extent = shape.extent ?? extentOf(...shape.ys);
  return { figure, history, tick, latest, data, ticks: [], unjoined: 0, ...shape, extent };
}
