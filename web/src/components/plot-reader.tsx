// A large plot, whose values can be read with the pointer or the arrow keys.
import { useRef, useState } from "preact/hooks";
import { labelOf, numberText, t } from "../i18n";
import { shareOf } from "../plots/axis";
import type { Chart } from "../plots/chart";
import { lineStyle } from "../plots/look";
import { barSides } from "../plots/marks";
import {
  hasBars,
  heightsAt,
  nearestPoint,
  placeAt,
  pointAfter,
  pointCount,
  type Pointer,
} from "../plots/probe";
import { digitsFor, pointText } from "../plots/words";
import { Legend } from "./legend";
import { Plot } from "./plot";

const percent = (share: number) => `${100 * share}%`;

function Marker({ chart, point }: { chart: Chart; point: number }) {
  if (hasBars(chart)) {
    const [left, right] = barSides(chart, point);
    return <div class="band" style={{ left: percent(left), width: percent(right - left) }} />;
  }
  const left = percent(shareOf(chart.x, placeAt(chart, point) ?? 0));
  const heights = heightsAt(chart, point);
  const ring = (height: number, n: number) => {
    const background = `var(${lineStyle(n, heights.length).color})`;
    return <div class="ring" style={{ left, bottom: percent(shareOf(chart.y, height)), background }} />;
  };
  return (
    <>
      {chart.figure.kind === "lines" && <div class="rule" style={{ left }} />}
      {heights.map((height, n) => Number.isFinite(height) && ring(height, n))}
    </>
  );
}

function stepsFor(key: string, points: number): number | undefined {
  const page = Math.ceil(points / 10);
  return { ArrowRight: 1, ArrowLeft: -1, PageDown: page, PageUp: -page, End: Infinity, Home: -Infinity }[key];
}

export function PlotReader({ chart }: { chart: Chart }) {
  const overlay = useRef<HTMLDivElement>(null);
  // The pointer stays where it is while the points move under it. The keys choose a point by its number.
  const [aim, setAim] = useState<Pointer | number | null>(null);
  const chosen = typeof aim === "number" ? aim : aim && nearestPoint(chart, aim);
  const point = chosen !== null && chosen < pointCount(chart) ? chosen : null;

  const followPointer = ({ clientX, clientY }: PointerEvent) => {
    const box = overlay.current?.getBoundingClientRect();
    if (!box) return;
    const [x, y] = [(clientX - box.left) / box.width, (box.bottom - clientY) / box.height];
    setAim({ x, y, aspect: box.width / box.height });
  };
  const followKey = (event: KeyboardEvent) => {
    const steps = stepsFor(event.key, pointCount(chart));
    if (steps === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    setAim(pointAfter(chart, point, steps));
  };

  const isOfLines = chart.figure.kind === "lines";
  const textAt = (n: number) =>
    isOfLines ? `${t("tick")}: ${numberText(placeAt(chart, n) ?? NaN)}` : pointText(chart, n);
  const values = point === null ? chart.latest : heightsAt(chart, point);
  return (
    <>
      <div
        class="plot-area"
        role="group"
        aria-label={labelOf(chart.figure)}
        tabIndex={0}
        autofocus
        onPointerDown={followPointer}
        onPointerMove={followPointer}
        onPointerLeave={({ pointerType }) => pointerType !== "touch" && setAim(null)}
        onKeyDown={followKey}
      >
        <Plot chart={chart} overlay={overlay} isLarge />
        <div class="markers" ref={overlay}>
          {point !== null && <Marker chart={chart} point={point} />}
        </div>
      </div>
      <div class="reading" aria-live={typeof aim === "number" ? "polite" : "off"} aria-atomic>
        <p>{point === null ? <small>{t("plotHint")}</small> : textAt(point)}</p>
        {isOfLines && <Legend figure={chart.figure} values={values} digits={digitsFor(chart.y)} />}
      </div>
    </>
  );
}
