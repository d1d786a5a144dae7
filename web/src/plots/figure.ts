// Which plots a model has: those that it declares, and then one for each monitor that no `lines` shows.
import type { Declarations, Monitor, Plot } from "../engine/protocol";

/** A monitor, and where its columns begin among all the monitors'. */
export interface PlacedMonitor extends Monitor {
  firstColumn: number;
}

export interface Figure {
  /** A plot and a monitor may have the same name, but not the same key. */
  key: string;
  name: string;
  help: string;
  kind: Plot["kind"];
  /** Its place under `plots:`, or null for a monitor's own. */
  place: number | null;
  monitors: PlacedMonitor[];
  /** One for each list that it shows. */
  captions: string[];
}

function placed(monitors: Monitor[]): PlacedMonitor[] {
  let columns = 0;
  return monitors.map((monitor) => {
    const firstColumn = columns;
    columns += monitor.columns.length;
    return { ...monitor, firstColumn };
  });
}

export function figuresOf(model: Pick<Declarations, "monitors" | "plots">): Figure[] {
  const monitors = placed(model.monitors);
  const declared = model.plots.map(({ name, help, kind, series }, place): Figure => {
    const isOverTime = kind === "lines" || kind === "path";
    const named = series.flatMap((wanted) => monitors.filter((monitor) => monitor.name === wanted));
    const shows = isOverTime ? { monitors: named, captions: [] } : { monitors: [], captions: series };
    return { key: `plot ${name}`, name, help, kind, place, ...shows };
  });
  const inLegends = declared.flatMap((figure) => (figure.kind === "lines" ? figure.monitors : []));
  const ownFigure = (monitor: PlacedMonitor): Figure => ({
    key: `monitor ${monitor.name}`,
    name: monitor.name,
    help: monitor.help,
    kind: monitor.isArray ? "bars" : "lines",
    place: null,
    monitors: [monitor],
    captions: [],
  });
  return [...declared, ...monitors.filter((monitor) => !inLegends.includes(monitor)).map(ownFigure)];
}

/** One column of a monitor. */
export interface Series {
  monitor: PlacedMonitor;
  /** What follows the monitor's name in the column's: nothing, or such as `x` and `2`. */
  part: string;
  /** Its place among the monitors' columns. */
  column: number;
}

export function seriesOf({ monitors }: Figure): Series[] {
  return monitors.flatMap((monitor) =>
    monitor.columns.map((name, n) => ({
      monitor,
      part: name.slice(monitor.name.length + 1),
      column: monitor.firstColumn + n,
    })),
  );
}
