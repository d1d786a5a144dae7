// What users take away from the lab.
import type { Change, Declarations, MapFile, Monitor, Params } from "./engine/protocol";
import { safeFileName } from "./file-names";

function cell(value: number, type: Monitor["type"] | undefined): string {
  if (type === "boolean") return String(value !== 0);
  return Number.isNaN(value) ? "" : String(value).replace("Infinity", "inf");
}

/** As `shoal run` writes it. A monitor's name starts with a letter and holds no comma. */
export function monitorsAsCsv(monitors: Pick<Monitor, "type" | "columns">[], columns: number[][]): string {
  const names = ["tick", ...monitors.flatMap((monitor) => monitor.columns)];
  const types = [
    "number" as const,
    ...monitors.flatMap((monitor) => monitor.columns.map(() => monitor.type)),
  ];
  const rows = (columns[0] ?? []).map((_, row) =>
    columns.map((column, n) => cell(column[row] ?? NaN, types[n])),
  );
  return [names, ...rows].map((row) => `${row.join(",")}\n`).join("");
}

function shellWord(text: string): string {
  return /^[\w.,:=/+-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

/** A shell takes a command of 2 MB at most, and a terminal is slow long before that. */
const MOST_CHANGES = 10_000;

export interface Replay {
  target: string;
  model: Pick<Declarations, "params">;
  /** As the run began. */
  params: Params;
  maps: Pick<MapFile, "field" | "path">[];
  seed: number;
  ticks: number;
  changes: Change[];
}

function optionFor(change: Change): string[] {
  if ("name" in change) return ["--change", `${change.tick}:${change.name}=${change.value}`];
  if ("button" in change) return ["--press", `${change.tick}:${change.button}`];
  return ["--brush", `${change.tick}:${change.x},${change.y}`];
}

/** Null if there are too many changes for a command line. */
export function runCommand({ target, model, params, maps, seed, ticks, changes }: Replay): string | null {
  const made = changes.filter(({ tick }) => tick <= ticks);
  if (made.length > MOST_CHANGES) return null;
  const set = model.params.filter(({ name, value }) => Object.hasOwn(params, name) && params[name] !== value);
  const words = [
    ["shoal", "run", target.startsWith("-") ? `./${target}` : target],
    ["--seed", `${seed}`, "--steps", `${ticks}`],
    ...maps.map(({ field, path }) => ["--map", `${field}=${path}`]),
    ...set.map(({ name }) => ["--set", `${name}=${params[name]}`]),
    ...made.map(optionFor),
  ];
  return words.flat().map(shellWord).join(" ");
}

/** The name may be any text, with an extension. */
export function download(name: string, content: Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = safeFileName(name);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
