// What users take away from the lab.
import type { Declarations, Monitor, Params } from "./engine/protocol";

function cell(value: number, type: Monitor["type"] | undefined): string {
  if (type === "boolean") return String(value !== 0);
  return Number.isNaN(value) ? "" : String(value).replace("Infinity", "inf");
}

/** As `shoal run` writes it. A monitor's name starts with a letter and holds no comma. */
export function monitorsAsCsv(monitors: Monitor[], columns: number[][]): string {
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

export interface Replay {
  target: string;
  model: Pick<Declarations, "params">;
  params: Params;
  seed: number;
  ticks: number;
  clicks: { tick: number; x: number; y: number }[];
}

export function runCommand({ target, model, params, seed, ticks, clicks }: Replay): string {
  const changed = model.params.filter(({ name, value }) => params[name] !== value);
  const words = [
    ["shoal", "run", target.startsWith("-") ? `./${target}` : target, "--seed", `${seed}`],
    ticks > 0 ? ["--steps", `${ticks}`] : [],
    ...changed.map(({ name }) => ["--set", `${name}=${params[name]}`]),
    ...clicks.map(({ tick, x, y }) => ["--brush", `${tick}:${x},${y}`]),
  ];
  return words.flat().map(shellWord).join(" ");
}

export function download(name: string, content: Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
