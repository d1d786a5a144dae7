// A chart as a PNG for a slide, in the page's theme.
import { labelOf } from "../i18n";
import { ChartCanvas, fitText, textWidth } from "./canvas";
import type { Chart } from "./chart";
import { seriesOf } from "./figure";
import { lineStyle, lookOf, type Look } from "./look";
import { seriesLabel, subtitleOf } from "./words";

// In the picture's pixels.
const WIDTH = 1920;
const HEIGHT = 1080;
const MARGIN = 56;
const INNER_WIDTH = WIDTH - 2 * MARGIN;
const HEADER_HEIGHT = 168;
const LEGEND_ROW = 44;
const SWATCH = 52;
const MOST_LEGEND_ROWS = 6;
/** The picture's pixels for each of the plot's own. */
const SCALE = 2;

interface LegendEntry {
  label: string;
  left: number;
  row: number;
}

const fontOf = (look: Look, size: number, weight = 400) => `${weight} ${size}px ${look.fontFamily}`;

function layOutLegend({ figure }: Chart, font: string): LegendEntry[] {
  const series = figure.kind === "lines" ? seriesOf(figure) : [];
  // The axis names a lone line.
  if (series.length < 2) return [];
  let [left, row] = [0, 0];
  const entries = series.map((one) => {
    const label = fitText(seriesLabel(one), font, INNER_WIDTH / 2);
    const width = SWATCH + 14 + textWidth(label, font);
    if (left + width > INNER_WIDTH) [left, row] = [0, row + 1];
    const entry = { label, left, row };
    left += width + 40;
    return entry;
  });
  return entries.filter((entry) => entry.row < MOST_LEGEND_ROWS);
}

function drawLegend(pen: CanvasRenderingContext2D, entries: LegendEntry[], top: number, look: Look): void {
  pen.fillStyle = look.color("--text");
  pen.lineWidth = 3 * SCALE;
  entries.forEach(({ label, left, row }, n) => {
    const { color, dash } = lineStyle(n, entries.length);
    const [x, y] = [MARGIN + left, top + (row + 0.5) * LEGEND_ROW];
    pen.strokeStyle = look.color(color);
    pen.setLineDash(dash.map((length) => 1.4 * SCALE * length));
    pen.beginPath();
    pen.moveTo(x, y);
    pen.lineTo(x + SWATCH, y);
    pen.stroke();
    pen.fillText(label, x + SWATCH + 14, y);
  });
}

function drawHeader(pen: CanvasRenderingContext2D, chart: Chart, model: string, look: Look): void {
  const write = (text: string, font: string, color: string, y: number) => {
    pen.font = font;
    pen.fillStyle = look.color(color);
    pen.fillText(fitText(text, font, INNER_WIDTH), MARGIN, y);
  };
  write(labelOf(chart.figure), fontOf(look, 48, 600), "--text", 72);
  write(subtitleOf(chart, model), fontOf(look, 28), "--muted", 122);
}

export async function pictureOf(chart: Chart, model: string): Promise<Blob | null> {
  const picture = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  const pen = picture.getContext("2d", { alpha: false });
  if (!pen) return null;
  // uPlot multiplies every length by the screen's ratio, which must not change the picture.
  const look = lookOf(14, true, SCALE / devicePixelRatio);
  pen.fillStyle = look.color("--surface");
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  pen.textBaseline = "middle";
  drawHeader(pen, chart, model, look);

  pen.font = fontOf(look, 28);
  const legend = layOutLegend(chart, pen.font);
  const legendRows = new Set(legend.map(({ row }) => row)).size;
  const legendTop = HEIGHT - 40 - LEGEND_ROW * legendRows;
  drawLegend(pen, legend, legendTop, look);

  const size = {
    width: INNER_WIDTH / devicePixelRatio,
    height: (legendTop - HEADER_HEIGHT) / devicePixelRatio,
  };
  const { plot } = new ChartCanvas(chart, look, size);
  await new Promise((drawn) => (plot.hooks.ready = [drawn]));
  pen.drawImage(plot.ctx.canvas, MARGIN, HEADER_HEIGHT);
  plot.destroy();
  return new Promise((done) => picture.toBlob(done));
}
