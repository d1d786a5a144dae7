// The cards under the world, and the plot that is enlarged.
import { useEffect, useState } from "preact/hooks";
import { t } from "../i18n";
import { charts } from "../state/charts";
import { EnlargedPlot } from "./enlarged-plot";
import { hasLegend, PlotCard } from "./plot-card";

/** Even a small laptop has room for this many narrow cards in a row. */
const FEW_CARDS = 5;

const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);

/** The width of the first of two rows that are as even as can be. */
function firstRowOf(widths: number[]): number {
  const ends = widths.map((_, n) => sum(widths.slice(0, n + 1)));
  return ends.find((end) => 2 * end >= sum(widths)) ?? 1;
}

export function Monitors() {
  const [enlargedKey, setEnlargedKey] = useState<string | null>(null);
  const enlarged = charts.value.find(({ figure }) => figure.key === enlargedKey);
  // A plot that an edit took away must not spring open if it comes back.
  useEffect(() => {
    if (!enlarged) setEnlargedKey(null);
  }, [!enlarged]);

  const widths = charts.value.map(({ figure }) => (hasLegend(figure) ? 2 : 1));
  return (
    <>
      <section
        class={sum(widths) > FEW_CARDS ? "monitors many" : "monitors"}
        style={{ "--cards": sum(widths), "--first-row": firstRowOf(widths) }}
        aria-label={t("monitors")}
      >
        {charts.value.map((chart) => (
          <PlotCard key={chart.figure.key} chart={chart} onEnlarge={() => setEnlargedKey(chart.figure.key)} />
        ))}
      </section>
      {enlarged && <EnlargedPlot chart={enlarged} onClose={() => setEnlargedKey(null)} />}
    </>
  );
}
