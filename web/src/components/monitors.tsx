// A card for each monitor: its value, perhaps a bar, and its plot. An array has its range, and a bar for each element.
import type { Monitor } from "../engine/protocol";
import { helpOf, labelOf, numberText, t } from "../i18n";
import { lab } from "../state/lab";
import { Bars } from "./bars";
import { Plot } from "./plot";

function valueText(monitor: Monitor, values: number[]): string {
  if (monitor.isArray) {
    const finite = values.filter(Number.isFinite);
    if (finite.length === 0) return "–";
    return `${numberText(Math.min(...finite))} … ${numberText(Math.max(...finite))}`;
  }
  if (monitor.type === "boolean" && values[0] !== undefined) return t(values[0] === 0 ? "no" : "yes");
  return values.map((value) => numberText(value)).join(" · ") || "–";
}

function Card({ monitor, firstColumn }: { monitor: Monitor; firstColumn: number }) {
  const history = lab.run.readout.value?.history;
  const columns = history?.columns ?? [];
  const endColumn = firstColumn + monitor.columns.length;
  const series = columns.slice(firstColumn, endColumn);
  const latest = history?.latest.slice(firstColumn, endColumn) ?? [];
  return (
    <article data-monitor={monitor.name} title={helpOf(monitor)}>
      <div class="heading">
        <h2>{labelOf(monitor)}</h2>
        <span class="value">{valueText(monitor, latest)}</span>
      </div>
      {monitor.hasBar && <meter aria-label={labelOf(monitor)} value={latest[0] || 0} />}
      {monitor.isArray ? (
        <Bars names={monitor.columns} values={latest} />
      ) : (
        <Plot
          ticks={columns[0] ?? []}
          series={series}
          lines={monitor.columns.length}
          isShare={monitor.hasBar}
        />
      )}
    </article>
  );
}

export function Monitors() {
  const monitors = lab.model.value?.monitors ?? [];
  const firstColumn = (n: number) => 1 + monitors.slice(0, n).flatMap(({ columns }) => columns).length;
  return (
    <section class="monitors" aria-label={t("monitors")}>
      {monitors.map((monitor, n) => (
        <Card key={monitor.name} monitor={monitor} firstColumn={firstColumn(n)} />
      ))}
    </section>
  );
}
