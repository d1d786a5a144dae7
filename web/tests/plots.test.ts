import { expect, test, vi } from "vitest";
import type { Frame } from "../src/engine/frame";
import type { Monitor, Plot, PlotData } from "../src/engine/protocol";
import { formatFor, marksOf, steadyRange, type Axis, type Range } from "../src/plots/axis";
import { chartOf } from "../src/plots/chart";
import { chartAsCsv } from "../src/plots/csv";
import { figuresOf } from "../src/plots/figure";
import { lineStyle } from "../src/plots/look";
import { heightsAt, nearestPoint, pointAfter } from "../src/plots/probe";
import { History } from "../src/state/history";
import { Run, type Beginning } from "../src/state/run";

function monitor(name: string, more: Partial<Monitor> = {}): Monitor {
  return { name, help: "", type: "number", hasBar: false, isArray: false, columns: [name], ...more };
}

const MONITORS = [
  monitor("a"),
  monitor("at", { type: "vector", columns: ["at.x", "at.y"] }),
  monitor("done", { type: "boolean" }),
];
const plot = (kind: Plot["kind"], ...series: string[]): Plot => ({ name: "a", help: "", kind, series });
const NO_DATA = { total: 0, heights: [], places: [], low: 0, high: 0, below: 0, above: 0, missing: 0 };

function historyOf(rows: number[][]): History {
  const history = new History();
  for (const row of rows) history.add(row, row.length);
  history.latest = rows.at(-1) ?? [];
  return history;
}

function chartFor(declared: Plot, history: History, data: Partial<PlotData> = {}) {
  const [figure] = figuresOf({ monitors: MONITORS, plots: [declared] });
  return chartOf(figure, { history, plots: { tick: 7, data: [{ ...NO_DATA, ...data }] } });
}

function labelsOf(axis: Axis, gaps: number): string[] {
  const marks = marksOf(axis, gaps);
  return marks.map(formatFor(axis, marks[1] - marks[0], "en"));
}

test("plots come first, and only a plot of lines takes the place of its monitors", () => {
  const plots = [plot("lines", "at"), { ...plot("path", "a", "done"), name: "b" }];
  const keys = figuresOf({ monitors: MONITORS, plots }).map(({ key }) => key);
  expect(keys).toEqual(["plot a", "plot b", "monitor a", "monitor done"]);
});

test("an axis is still while its values flicker, and follows them when they leave", () => {
  let range: Range | undefined;
  const follow = (low: number, high: number) => (range = steadyRange({ low, high }, range));
  follow(-3, 98);
  const settled = follow(2, 103);
  for (let n = 0; n < 20; n++) expect(n % 2 ? follow(-3, 80) : follow(15, 103)).toBe(settled);
  expect(follow(0, 9)).toEqual({ low: 0, high: 9 });
  expect(follow(500, 509)).toEqual({ low: 500, high: 509 });
});

test.each([
  [0, 0],
  [5, 5],
  [-7, -7],
  [-0.3, 0.3],
  [1e-40, 3e-40],
  [0, 5e-324],
  [1e6, 1e6 + 0.001],
  [0.3, 0.1 + 0.2],
  [-Number.MAX_VALUE, Number.MAX_VALUE],
])("values from %d to %d get an axis with labels that differ", (low, high) => {
  const range = steadyRange({ low, high });
  expect(range.high - range.low).toBeGreaterThan(0);
  for (const gaps of [0.5, 3, 12]) {
    const labels = labelsOf(range, gaps);
    expect(labels.length).toBeGreaterThanOrEqual(2);
    expect(labels.length).toBeLessThanOrEqual(13);
    expect(new Set(labels).size).toBe(labels.length);
    expect(labels.join()).not.toMatch(/NaN|∞|-0(,|$)/);
  }
});

test("a histogram's axis marks only the edges of bins, and an axis of counts only whole numbers", () => {
  expect(labelsOf({ low: 0, high: 360, bins: 24 }, 4)).toEqual(["0", "90", "180", "270", "360"]);
  expect(labelsOf({ low: -0.1, high: 0.2, bins: 3 }, 9)).toEqual(["-0.1", "0", "0.1", "0.2"]);
  expect(labelsOf({ low: 0, high: 17, bins: 17 }, 4)).toEqual(["0", "5", "10", "15"]);
  expect(labelsOf({ low: 0, high: 2, isWhole: true }, 9)).toEqual(["0", "1", "2"]);
});

test("a long run's lines keep their peaks and gaps in few points, and their readings are exact", () => {
  const valueAt = (tick: number) => (tick === 777 ? 99 : tick > 5000 && tick < 9000 ? NaN : Math.sin(tick));
  const history = historyOf(Array.from({ length: 60_000 }, (_, tick) => [tick, valueAt(tick), 0, 0, 0]));
  const chart = chartFor(plot("lines", "a"), history);
  const [line] = chart.ys;
  expect(chart.xs.length).toBeLessThanOrEqual(4500);
  expect(chart.xs).toEqual([...chart.xs].sort((a, b) => a - b));
  expect([chart.xs[0], chart.xs.at(-1), line.length]).toEqual([0, 59_999, chart.xs.length]);
  expect(Math.abs(chart.xs[line.indexOf(99)] - 777)).toBeLessThan(64);
  const gap = chart.xs.filter((_, n) => !Number.isFinite(line[n]));
  expect([gap[0], gap.at(-1)].map((tick = 0) => Math.round(tick / 1000))).toEqual([5, 9]);

  const point = nearestPoint(chart, { x: 12_345 / chart.x.high, y: 0, aspect: 1 });
  expect(heightsAt(chart, point ?? 0)).toEqual([Math.sin(12_345)]);
});

test("a long path joins only rows that follow one another, and ends at the present values", () => {
  const history = historyOf(Array.from({ length: 30_000 }, (_, tick) => [tick, 2 * tick, 0, 0, 1]));
  history.latest = [29_999, -5, 0, 0, 0];
  const { xs, ys, ticks, unjoined } = chartFor(plot("path", "a", "done"), history);
  expect(xs.length).toBeLessThanOrEqual(6001);
  expect(ticks.slice(unjoined, -1)).toEqual(Array.from({ length: 2000 }, (_, n) => 28_000 + n));
  expect([xs[0], xs.at(-2), xs.at(-1), ys[0].at(-1)]).toEqual([0, 59_998, -5, 0]);
});

test("a list's axes are held through a run, but not into the next", () => {
  const first = chartFor(plot("bars", "x"), new History(), { total: 1, places: [0], heights: [100] });
  const plots = { tick: 8, data: [{ ...NO_DATA, total: 1, places: [0], heights: [60] }] };
  const topIn = (history: History) => chartOf(first.figure, { history, plots }, first).y.high;
  expect([topIn(first.history), topIn(new History())]).toEqual([100, 60]);
});

test("the keys go through dots from left to right, and stop at the ends", () => {
  const chart = chartFor(plot("dots", "x", "y"), new History(), { places: [5, 1, 3], heights: [0, 0, 0] });
  const moves: [number | null, number][] = [
    [null, 1],
    [1, 1],
    [2, 1],
    [0, 1],
    [null, -1],
  ];
  expect(moves.map(([from, steps]) => pointAfter(chart, from, steps))).toEqual([1, 2, 0, 0, 0]);
});

test("no two of 21 lines are drawn alike", () => {
  const styles = Array.from({ length: 21 }, (_, n) => JSON.stringify(lineStyle(n, 21)));
  expect(new Set(styles).size).toBe(21);
});

test("the CSV of lines has only their columns, in the plot's order", () => {
  const history = historyOf([
    [0, 9, 1.5, NaN, 0],
    [1, 9, 2, -Infinity, 1],
  ]);
  expect(chartAsCsv(chartFor(plot("lines", "done", "at"), history))).toBe(
    "tick,done,at.x,at.y\n0,false,1.5,\n1,true,2,-inf\n",
  );
});

test("the CSV of an array's bars has its present values", () => {
  const monitors = [monitor("a"), monitor("n", { isArray: true, columns: ["n.0", "n.1"] })];
  const [, figure] = figuresOf({ monitors, plots: [] });
  const history = historyOf([
    [0, 9, 1, 2],
    [1, 9, 3, 4],
  ]);
  expect(chartAsCsv(chartOf(figure, { history, plots: null }))).toBe("tick,n.0,n.1\n1,3,4\n");
});

test("a histogram's CSV has the edges, and the values that no bin holds", () => {
  const data = { total: 12, low: 0.1, high: 0.4, heights: [1, 0, 2], below: 3, above: 2, missing: 4 };
  expect(chartAsCsv(chartFor(plot("histogram", "x"), new History(), data))).toBe(
    "tick,low,high,count\n7,-inf,0.1,3\n7,0.1,0.2,1\n7,0.2,0.3,0\n7,0.3,0.4,2\n7,0.4,inf,2\n7,,,4\n",
  );
});

test("captions stay text in a CSV", () => {
  const data = { total: 2, places: [0, 1], heights: [-2, null] };
  const csvOf = (declared: Plot) => chartAsCsv(chartFor(declared, new History(), data));
  expect(csvOf(plot("bars", "-x"))).toBe("tick,element,'-x\n7,0,-2\n7,1,\n");
  expect(csvOf(plot("dots", "max(a, b)", '=f("c")')).split("\n")[0]).toBe(`tick,"max(a, b)","'=f(""c"")"`);
});

test("a run keeps its last plots while frames have none, and never shows another run's", () => {
  vi.useFakeTimers();
  const run = new Run();
  const plotsAfter = (number: number, tick: number, plots: PlotData[] | null) => {
    const rest = { rows: [0, 1], rowValues: [], latestRow: [tick], changes: [], trail: [] };
    run.add({ run: number, tick, plots, ...rest } as unknown as Frame);
    vi.runAllTimers();
    return run.readout.value?.plots;
  };
  run.begin({ number: 1 } as Beginning);
  plotsAfter(1, 3, [NO_DATA]);
  expect(plotsAfter(1, 4, null)).toEqual({ tick: 3, data: [NO_DATA] });
  run.begin({ number: 2 } as Beginning);
  expect(plotsAfter(1, 5, [NO_DATA])).toBeUndefined();
  expect(plotsAfter(2, 0, null)).toBeNull();
  vi.useRealTimers();
});
