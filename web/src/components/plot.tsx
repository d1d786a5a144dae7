import { useLayoutEffect, useRef } from "preact/hooks";
import { language } from "../i18n";
import { ChartCanvas } from "../plots/canvas";
import type { Chart } from "../plots/chart";
import { lookOf } from "../plots/look";
import { descriptionOf } from "../plots/words";
import { theme } from "../state/preferences";

interface Props {
  chart: Chart;
  isLarge?: boolean;
  /** An element to lay over the area inside the axes. */
  overlay?: { current: HTMLElement | null };
}

export function Plot({ chart, isLarge = false, overlay }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  const canvas = useRef<ChartCanvas>();

  useLayoutEffect(() => {
    const element = holder.current;
    if (!element) return;
    const size = () => ({ width: element.clientWidth, height: element.clientHeight });
    canvas.current = new ChartCanvas(chart, lookOf(isLarge ? 12 : 10, isLarge), size(), element);
    const { plot } = canvas.current;
    plot.hooks.setSize = [() => overlay?.current?.setAttribute("style", plot.over.style.cssText)];
    const observer = new ResizeObserver(() => plot.setSize(size()));
    observer.observe(element);
    return () => {
      observer.disconnect();
      plot.destroy();
    };
  }, [chart.figure, theme.value, language.value]);

  useLayoutEffect(() => canvas.current?.show(chart), [chart]);

  return <div class="plot" ref={holder} role="img" aria-label={descriptionOf(chart)} />;
}
