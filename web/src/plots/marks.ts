// Draws the bars, dots and paths inside a plot's axes. uPlot draws only lines that go from left to right.
import { clamp } from "../clamp";
import { shareOf } from "./axis";
import type { Chart } from "./chart";
import type { Look } from "./look";

/** A path fades in this many steps. */
const SHADES = 12;
const FAINTEST = 0.27;

/** In the canvas's pixels, as is `unit`: the width of a fine line. */
export interface Surface {
  pen: CanvasRenderingContext2D;
  box: { left: number; top: number; width: number; height: number };
  unit: number;
  look: Look;
}

/** The shares of the x axis at which bar `n` begins and ends. A sampled bar stands in for those after it. */
export function barSides({ figure, x, xs }: Chart, n: number): [number, number] {
  if (figure.kind === "histogram") return [n / xs.length, (n + 1) / xs.length];
  const [place = 0, next = x.high + 0.5] = [xs[n], xs[n + 1]];
  return [shareOf(x, place - 0.5), shareOf(x, next - 0.5)];
}

export function drawBars(chart: Chart, { pen, box, unit }: Surface): void {
  const [heights = []] = chart.ys;
  const pitch = box.width / heights.length;
  const gap = pitch < 4 * unit ? 0 : Math.round(chart.figure.kind === "histogram" ? unit : pitch / 6);
  const levelOf = (value: number) => Math.round(box.top + box.height * (1 - shareOf(chart.y, value)));
  const base = levelOf(0);
  heights.forEach((height, n) => {
    if (!Number.isFinite(height) || height === 0) return;
    const [left = 0, right = 0] = barSides(chart, n).map((share) => Math.round(box.left + box.width * share));
    // However thin or low a bar is, it shows.
    const length = Math.max(Math.abs(levelOf(height) - base), unit);
    pen.fillRect(left + (gap >> 1), base, Math.max(right - left - gap, 1), -Math.sign(height) * length);
  });
}

/** Null if the point has no place. */
function pixelOf({ x, y, xs, ys }: Chart, n: number, { box }: Surface): [number, number] | null {
  const [across = NaN, up = NaN] = [xs[n], ys[0]?.[n]];
  if (!Number.isFinite(across) || !Number.isFinite(up)) return null;
  return [box.left + box.width * shareOf(x, across), box.top + box.height * (1 - shareOf(y, up))];
}

function drawDot(pen: Surface["pen"], [x, y]: [number, number], radius: number): void {
  // A square is quicker to draw, and at this size looks the same.
  if (radius <= 1.5) return pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

/** The less room each dot has, the smaller and fainter it is, so that a crowd shows where it is densest. */
export function drawDots(chart: Chart, surface: Surface): void {
  const { pen, box, unit } = surface;
  const room = Math.sqrt((box.width * box.height) / chart.xs.length) / unit;
  const radius = unit * clamp(room / 7, 0.75, 2.5);
  pen.globalAlpha = Math.min(0.25 + room / 20, 0.85);
  for (const n of chart.xs.keys()) {
    const pixel = pixelOf(chart, n, surface);
    if (pixel) drawDot(pen, pixel, radius);
  }
}

function strokeThrough(chart: Chart, from: number, to: number, surface: Surface): void {
  const { pen } = surface;
  let isJoined = false;
  pen.beginPath();
  for (let n = from; n <= to; n++) {
    const pixel = pixelOf(chart, n, surface);
    if (pixel && isJoined) pen.lineTo(...pixel);
    else if (pixel) pen.moveTo(...pixel);
    isJoined = !!pixel;
  }
  pen.stroke();
}

export function drawPath(chart: Chart, surface: Surface): void {
  const { pen, unit } = surface;
  const [first, last] = [chart.unjoined, chart.xs.length - 1];
  pen.globalAlpha = FAINTEST;
  for (let n = 0; n < first; n++) {
    const pixel = pixelOf(chart, n, surface);
    if (pixel) drawDot(pen, pixel, 0.6 * unit);
  }

  const startOf = (shade: number) => first + Math.floor(((last - first) * shade) / SHADES);
  pen.lineWidth = 1.25 * unit;
  pen.lineJoin = "round";
  for (let shade = 0; shade < SHADES; shade++) {
    pen.globalAlpha = FAINTEST + (1 - FAINTEST) * ((shade + 1) / SHADES) ** 2;
    strokeThrough(chart, startOf(shade), startOf(shade + 1), surface);
  }

  const present = pixelOf(chart, last, surface);
  if (!present) return;
  pen.fillStyle = surface.look.color("--surface");
  drawDot(pen, present, 4.5 * unit);
  pen.fillStyle = surface.look.color("--text");
  drawDot(pen, present, 3 * unit);
}
