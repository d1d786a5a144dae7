// A chart on a canvas. uPlot gets every value as a share of its axis, since its own scales fail on extreme ranges.
import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import { formatFor, marksOf, shareOf, type Axis } from "./axis";
import type { Chart } from "./chart";
import { lineStyle, type Look } from "./look";
import { drawBars, drawDots, drawPath } from "./marks";
import { axisTitles, markText } from "./words";

const DRAW = { histogram: drawBars, bars: drawBars, dots: drawDots, path: drawPath, lines: null };

/** The least distance between two marks of an axis, in ems. */
const PITCH = { small: { x: 3.6, y: 1.6 }, large: { x: 5, y: 3 } };

const ruler = document.createElement("canvas").getContext("2d");

export function textWidth(text: string, font: string): number {
  if (!ruler) return 0;
  ruler.font = font;
  return ruler.measureText(text).width;
}

/** With an ellipsis, if it is too wide. */
export function fitText(text: string, font: string, width: number): string {
  const whole = textWidth(text, font);
  if (whole <= width) return text;
  const letters = [...text];
  return `${letters.slice(0, Math.max(Math.floor((letters.length * width) / whole) - 2, 1)).join("")}…`;
}

function dataOf({ figure, x, y, xs, ys }: Chart): uPlot.AlignedData {
  if (figure.kind !== "lines") return [[]];
  const heightOf = (value: number) => (Number.isFinite(value) ? shareOf(y, value) : null);
  return [xs.map((tick) => shareOf(x, tick)), ...ys.map((line) => line.map(heightOf))];
}

/** A value with a gap on each side makes no line, so it gets a point. */
function lonePlaces(plot: uPlot, series: number): number[] {
  const line = plot.data[series] ?? [];
  const has = (n: number) => typeof line[n] === "number";
  const places = [];
  for (let n = 0; n < line.length; n++) if (has(n) && !has(n - 1) && !has(n + 1)) places.push(n);
  return places;
}

export class ChartCanvas {
  readonly plot: uPlot;
  private readonly em: number;
  private readonly font: string;
  /** The width of a fine line, in CSS pixels. */
  private readonly unit: number;

  /** It can then show any chart of the same kind that has as many lines. */
  constructor(
    private chart: Chart,
    private readonly look: Look,
    size: { width: number; height: number },
    holder?: HTMLElement,
  ) {
    this.em = Math.round(look.fontSize * look.zoom);
    this.font = `${this.em}px ${look.fontFamily}`;
    this.unit = look.zoom * (look.isLarge ? 1.4 : 1);
    const options: uPlot.Options = {
      ...size,
      padding: [0.6 * this.em, () => this.overhang(), 0, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: { x: { time: false, range: [0, 1] }, y: { range: [0, 1] } },
      axes: [this.axisOptions("x"), this.axisOptions("y")],
      series: [{}, ...this.lineOptions()],
      hooks: { draw: [(plot) => this.drawMarks(plot)] },
    };
    this.plot = new uPlot(options, dataOf(chart), holder);
  }

  show(chart: Chart): void {
    if (chart === this.chart) return;
    this.chart = chart;
    this.plot.setData(dataOf(chart));
    this.plot.redraw(false, true);
  }

  private widest(labels: string[]): number {
    return Math.max(0, ...labels.map((label) => textWidth(label, this.font)));
  }

  /** The room that the last label along x may need. */
  private overhang(): number {
    const { labels } = this.marks("x", 2);
    return Math.max(Math.ceil(this.widest(labels) / 2) + 2, this.em);
  }

  private marks(side: "x" | "y", mostGaps: number): { values: number[]; labels: string[] } {
    const axis: Axis = this.chart[side];
    const values = marksOf(axis, mostGaps);
    const [first = 0, second = first + 1] = values;
    const format = formatFor(axis, second - first, document.documentElement.lang);
    return { values, labels: values.map((value) => markText(this.chart, side, value) ?? format(value)) };
  }

  /** As many as have room along that many pixels. */
  private fittingMarks(side: "x" | "y", length: number) {
    const pitch = this.em * PITCH[this.look.isLarge ? "large" : "small"][side];
    const marks = this.marks(side, length / pitch);
    const needed = this.widest(marks.labels) + 1.2 * this.em;
    return side === "x" && needed > pitch ? this.marks(side, length / needed) : marks;
  }

  private axisOptions(side: "x" | "y"): uPlot.Axis {
    const { em, look } = this;
    const gap = 0.4 * em;
    const tick = side === "x" ? 0.3 * em : 0;
    const rule = { stroke: look.color("--line"), width: look.zoom };
    const titleFont = `500 ${this.font}`;
    const title = (plot: uPlot) => {
      const room = (side === "x" ? plot.bbox.width : plot.bbox.height) / devicePixelRatio;
      return fitText(axisTitles(this.chart.figure)[side], titleFont, room);
    };
    const hasTitle = look.isLarge && axisTitles(this.chart.figure)[side] !== "";
    let labels: string[] = [];
    return {
      stroke: look.color("--muted"),
      font: this.font,
      gap,
      grid: { ...rule, show: side === "y" || (look.isLarge && DRAW[this.chart.figure.kind] !== drawBars) },
      ticks: { ...rule, show: side === "x", size: tick },
      // With the whole axis as its one step, uPlot tells `splits` how long the axis is.
      incrs: [1],
      space: 0,
      splits: (_plot, _axis, _low, _high, _step, length) => {
        const marks = this.fittingMarks(side, length);
        labels = marks.labels;
        return marks.values.map((value) => shareOf(this.chart[side], value));
      },
      values: () => labels,
      size: () => gap + tick + (side === "x" ? 1.1 * em : Math.max(this.widest(labels) + 2, 1.8 * em)),
      ...(hasTitle && { label: title, labelFont: titleFont, labelSize: 2 * em, labelGap: 0.6 * em }),
    };
  }

  private lineOptions(): uPlot.Series[] {
    const { figure, ys } = this.chart;
    if (figure.kind !== "lines") return [];
    return ys.map((_, n) => {
      const { color, dash } = lineStyle(n, ys.length);
      const stroke = this.look.color(color);
      return {
        stroke,
        width: 1.5 * this.unit,
        dash: dash.map((length) => length * this.unit * devicePixelRatio),
        pxAlign: false,
        points: { show: false, filter: lonePlaces, size: 4 * this.unit, width: 0, fill: stroke },
      };
    });
  }

  private drawMarks({ ctx: pen, bbox: box }: uPlot): void {
    const unit = this.unit * devicePixelRatio;
    pen.save();
    pen.fillStyle = pen.strokeStyle = this.look.color("--accent");
    DRAW[this.chart.figure.kind]?.(this.chart, { pen, box, unit, look: this.look });
    pen.restore();
  }
}
