// A plot's own numbers. Each row begins with its tick, as in the monitors' CSV.
import { monitorsAsCsv } from "../exports/csv";
import { edgeOf } from "./axis";
import type { Chart } from "./chart";
import { seriesOf } from "./figure";

/** A caption such as `-x` gets an apostrophe, or a spreadsheet would take it for a formula. */
function headingOf(caption: string): string {
  const text = /^\s*[=+\-@]/.test(caption) ? `'${caption}` : caption;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function tableOf(tick: number, captions: string[], rows: number[][]): string {
  const columns = captions.map((_, n) => rows.map((row) => row[n] ?? NaN));
  return monitorsAsCsv(
    [{ type: "number", columns: captions.map(headingOf) }],
    [rows.map(() => tick), ...columns],
  );
}

/** Values that no bin holds have rows too, if there are any, so the counts add up to the length of the list. */
function binRows({ data, ys: [counts = []] }: Chart): number[][] {
  if (!data) return [];
  const edge = (n: number) => edgeOf(data, counts.length, n);
  const unbinned = (low: number, high: number, count: number) => (count > 0 ? [[low, high, count]] : []);
  return [
    ...unbinned(-Infinity, data.low, data.below),
    ...counts.map((count, n) => [edge(n), edge(n + 1), count]),
    ...unbinned(data.high, Infinity, data.above),
    ...unbinned(NaN, NaN, data.missing),
  ];
}

export function chartAsCsv(chart: Chart): string {
  const { figure, history, tick, latest, xs, ys } = chart;
  if (figure.kind === "histogram") return tableOf(tick, ["low", "high", "count"], binRows(chart));
  if (figure.monitors.length === 0) {
    const captions = figure.kind === "bars" ? ["element", ...figure.captions] : figure.captions;
    const rows = xs.map((x, n) => [x, ys[0]?.[n] ?? NaN]);
    return tableOf(tick, captions, rows);
  }
  if (figure.kind === "bars") return monitorsAsCsv(figure.monitors, [[tick], ...latest.map((one) => [one])]);
  const places = [0, ...seriesOf(figure).map(({ column }) => 1 + column)];
  const columns = places.map((place) => history.columns[place] ?? []);
  return monitorsAsCsv(figure.monitors, columns);
}
