import { useEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import { language } from "../i18n";
import { theme } from "../state/preferences";

const LINE_COLORS = ["--accent", "--code-literal", "--code-keyword"];

interface Props {
  ticks: number[];
  series: number[][];
  lines: number;
  /** Its values lie from 0 to 1. */
  isShare: boolean;
}

function options(element: HTMLElement, lines: number, isShare: boolean): uPlot.Options {
  const style = getComputedStyle(element);
  const short = new Intl.NumberFormat(language.value, { notation: "compact", maximumSignificantDigits: 4 });
  const axis: uPlot.Axis = {
    stroke: style.getPropertyValue("--muted"),
    font: `10px ${style.fontFamily}`,
    ticks: { show: false },
    gap: 3,
    values: (_, marks) => marks.map((mark) => short.format(mark)),
  };
  const line = (color: string) => ({
    stroke: style.getPropertyValue(color),
    width: 1.5,
    points: { show: false },
  });
  return {
    width: element.clientWidth,
    height: element.clientHeight,
    padding: [6, 10, 0, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: {
      x: { time: false, range: (_, least, most) => [least ?? 0, Math.max(most ?? 0, 10)] },
      y: {
        range: (_, least, most) =>
          isShare || (!least && !most) ? [0, 1] : uPlot.rangeNum(least, most, 0.1, true),
      },
    },
    axes: [
      { ...axis, size: 16, space: 45, grid: { show: false } },
      { ...axis, size: 34, space: 20, grid: { stroke: style.getPropertyValue("--line"), width: 1 } },
    ],
    series: [{}, ...LINE_COLORS.slice(0, lines).map(line)],
  };
}

export function Plot({ ticks, series, lines, isShare }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>();

  useEffect(() => {
    const element = holder.current;
    if (!element) return;
    const made = (plot.current = new uPlot(options(element, lines, isShare), [], element));
    const observer = new ResizeObserver(() =>
      made.setSize({ width: element.clientWidth, height: element.clientHeight }),
    );
    observer.observe(element);
    return () => {
      observer.disconnect();
      made.destroy();
    };
  }, [lines, isShare, theme.value, language.value]);

  useEffect(() => {
    const withGaps = (n: number) => (series[n] ?? []).map((value) => (Number.isFinite(value) ? value : null));
    plot.current?.setData([[...ticks], ...Array.from({ length: lines }, (_, n) => withGaps(n))]);
  });

  return <div class="plot" ref={holder} aria-hidden />;
}
