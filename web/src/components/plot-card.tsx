// A card under the world: one of the model's plots, or a monitor with its value and its own plot.
import { Maximize2 } from "lucide-preact";
import { helpOf, labelOf, numberText, t } from "../i18n";
import type { Chart } from "../plots/chart";
import { seriesOf, type Figure } from "../plots/figure";
import { axisTitles, noteOf, valueText } from "../plots/words";
import { Legend } from "./legend";
import { Plot } from "./plot";

/** A card with a legend is as wide as two others. */
export const hasLegend = ({ kind, place }: Figure) => kind === "lines" && place !== null;

function monitorText({ figure, latest, extent }: Chart): string {
  if (figure.kind === "bars") return extent ? `${numberText(extent.low)} … ${numberText(extent.high)}` : "–";
  return seriesOf(figure)
    .map((series, n) => valueText(series, latest[n]))
    .join(" · ");
}

/** A card has no room for titles along its axes. */
function Captions({ figure }: { figure: Figure }) {
  const { x, y } = axisTitles(figure);
  return (
    <div class="captions" aria-hidden>
      {figure.kind !== "histogram" && <span title={y}>↑ {y}</span>}
      {figure.kind !== "bars" && (
        <span class="across" title={x}>
          <span>{x}</span>→
        </span>
      )}
    </div>
  );
}

export function PlotCard({ chart, onEnlarge }: { chart: Chart; onEnlarge: () => void }) {
  const { figure, latest } = chart;
  const isMonitor = figure.place === null;
  const label = labelOf(figure);
  const note = noteOf(chart);
  return (
    <article
      class={hasLegend(figure) ? "wide" : undefined}
      data-plot={isMonitor ? undefined : figure.name}
      data-monitor={isMonitor ? figure.name : undefined}
      title={helpOf(figure)}
    >
      <div class="heading">
        <h2>{label}</h2>
        {isMonitor && <span class="value">{monitorText(chart)}</span>}
        {note && <small title={note}>{note}</small>}
      </div>
      {isMonitor && figure.monitors[0]?.hasBar && <meter aria-label={label} value={latest[0] || 0} />}
      <div class="plot-area">
        <Plot chart={chart} />
        <button class="enlarge" aria-label={t("plotEnlarge", { name: label })} onClick={onEnlarge}>
          <Maximize2 size={20} aria-hidden />
        </button>
      </div>
      {hasLegend(figure) && <Legend figure={figure} values={latest} isOnCard />}
      {!isMonitor && !hasLegend(figure) && <Captions figure={figure} />}
    </article>
  );
}
