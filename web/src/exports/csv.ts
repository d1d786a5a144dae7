import type { Monitor } from "../engine/protocol";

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
