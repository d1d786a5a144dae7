// What a plot says in words: its titles, its notes, a point's values, and the whole of it for a screen reader.
import { labelOf, language, numberText, t, type Word } from "../i18n";
import { edgeOf, formatFor, type Range } from "./axis";
import type { Chart } from "./chart";
import { seriesOf, type Figure, type Series } from "./figure";

export function seriesLabel({ monitor, part }: Series): string {
  return part ? `${labelOf(monitor)} ${part}` : labelOf(monitor);
}

export function valueText({ monitor }: Series, value = NaN, digits?: number): string {
  if (monitor.type === "boolean" && !Number.isNaN(value)) return t(value === 0 ? "no" : "yes");
  return numberText(value, digits);
}

export function axisTitles({ kind, monitors, captions }: Figure): { x: string; y: string } {
  const names = monitors.length > 0 ? monitors.map(labelOf) : captions;
  const [first = "", second = ""] = names;
  if (kind === "lines") return { x: t("tick"), y: names.length === 1 ? first : "" };
  if (kind === "histogram") return { x: first, y: t("plotCount") };
  if (kind === "bars") return { x: t("plotElement"), y: first };
  return { x: first, y: second };
}

/** For a mark that is not plainly a number: the bars of an array are named as its columns are. */
export function markText({ figure }: Chart, side: "x" | "y", value: number): string | undefined {
  return side === "x" && figure.kind === "bars" ? seriesOf(figure)[value]?.part : undefined;
}

/** What the plot leaves out. */
export function noteOf({ figure, data, xs, ys }: Chart): string {
  if (!data) return "";
  if (data.total === 0) return t("plotEmpty");
  const missing = figure.kind === "bars" ? (ys[0]?.filter(Number.isNaN).length ?? 0) : data.missing;
  const isSample = figure.kind !== "histogram" && xs.length + data.missing < data.total;
  const counts: [Word, number][] = [
    ["plotSample", isSample ? xs.length : 0],
    ["plotBelow", data.below],
    ["plotAbove", data.above],
    ["plotMissing", missing],
  ];
  return counts
    .filter(([, count]) => count > 0)
    .map(([word, count]) => t(word, { count: numberText(count), total: numberText(data.total) }))
    .join(" · ");
}

/** The line under a large plot's title. */
export function subtitleOf(chart: Chart, model = ""): string {
  const facts = [model, `${t("tick")} ${numberText(chart.tick)}`, noteOf(chart)];
  return facts.filter((fact) => fact).join(" · ");
}

/** Enough to tell a value from its neighbours on a large plot, also where the axis is far from zero. */
export function digitsFor({ low, high }: Range): number {
  const size = Math.max(Math.abs(low), Math.abs(high));
  return 4 + Math.max(Math.floor(Math.log10(size / (high - low))), 0);
}

/** The values of point `n`, in any plot but one of lines. */
export function pointText(chart: Chart, n: number): string {
  const { figure, x, y, xs, ys, ticks } = chart;
  const titles = axisTitles(figure);
  const height = `${titles.y}: ${numberText(ys[0]?.[n] ?? NaN, digitsFor(y))}`;
  if (figure.kind === "histogram") {
    const format = formatFor(x, (x.high - x.low) / xs.length / 10, language.value);
    const [low, high] = [n, n + 1].map((edge) => format(edgeOf(x, xs.length, edge)));
    return `${low} ≤ ${titles.x} ${n === xs.length - 1 ? "≤" : "<"} ${high} · ${height}`;
  }
  const place = xs[n] ?? NaN;
  const point = `${titles.x}: ${markText(chart, "x", place) ?? numberText(place, digitsFor(x))} · ${height}`;
  return figure.kind === "path" ? `${t("tick")}: ${numberText(ticks[n] ?? NaN)} · ${point}` : point;
}

function summaryOf(chart: Chart): string {
  const { figure, data, xs, ys, extent } = chart;
  if (!extent) return `${t("plotEmpty")}.`;
  const facts = { ...axisTitles(figure), total: numberText(data?.total ?? xs.length) };
  const range = t("plotExtent", { low: numberText(extent.low), high: numberText(extent.high) });
  switch (figure.kind) {
    case "lines":
      return `${t("plotOfLines", { tick: numberText(chart.tick) })} ${range}`;
    case "path":
      return t("plotOfPath", { ...facts, point: pointText(chart, xs.length - 1) });
    case "histogram":
      return t("plotOfHistogram", { ...facts, bin: pointText(chart, ys[0]?.indexOf(extent.high) ?? 0) });
    case "bars":
      return `${t("plotOfBars", facts)} ${range}`;
    case "dots":
      return `${t("plotOfDots", facts)} ${range}`;
  }
}

export function descriptionOf(chart: Chart): string {
  return `${labelOf(chart.figure)}. ${summaryOf(chart)}`;
}
