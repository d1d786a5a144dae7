// The name, the colour and a value of each line of a plot.
import { helpOf, t } from "../i18n";
import { seriesOf, type Figure } from "../plots/figure";
import { lineStyle } from "../plots/look";
import { seriesLabel, valueText } from "../plots/words";

/** A legend of more may scroll, so the keyboard must reach it. */
const FEW_LINES = 5;

function Swatch({ line, lines }: { line: number; lines: number }) {
  const { color, dash } = lineStyle(line, lines);
  return (
    <svg class="swatch" viewBox="0 0 15 3" aria-hidden="true">
      <path d="M0 1.5H15" style={{ stroke: `var(${color})` }} stroke-dasharray={dash.join(" ")} />
    </svg>
  );
}

interface Props {
  figure: Figure;
  values: number[];
  digits?: number;
  /** Its entries stand in for the monitors' own cards. */
  isOnCard?: boolean;
}

export function Legend({ figure, values, digits, isOnCard }: Props) {
  const series = seriesOf(figure);
  return (
    <ul class="legend" aria-label={t("plotLegend")} tabIndex={series.length > FEW_LINES ? 0 : undefined}>
      {series.map((one, n) => (
        <li
          data-monitor={isOnCard ? one.monitor.name : undefined}
          title={[seriesLabel(one), helpOf(one.monitor)].filter((text) => text).join(" · ")}
        >
          <Swatch line={n} lines={series.length} />
          <span class="name">{seriesLabel(one)}</span>
          <span class="value">{valueText(one, values[n], digits)}</span>
        </li>
      ))}
    </ul>
  );
}
