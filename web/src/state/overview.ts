/**
 * As many of a run's rows as a plot can tell apart. A long run is cut into equal stretches of ticks, each of which
 * keeps two rows: every column's least and greatest value, in the order that they came. So no peak is lost.
 */
export class Overview {
  ticks: number[] = [];
  /** The monitors' columns, without the tick. */
  columns: number[][] = [];

  constructor(private readonly mostStretches = 1500) {}

  /** A row is a tick, and then the monitors' columns. */
  add(row: number[]): void {
    const [tick = 0, ...values] = row;
    this.ticks.push(tick);
    values.forEach((value, n) => (this.columns[n] ??= []).push(value));
    if (this.ticks.length > 3 * this.mostStretches) this.condense();
  }

  private condense(): void {
    const stretches = this.stretches();
    const extremes = (column: number[]) => stretches.flatMap(([from, to]) => extremesOf(column, from, to));
    this.ticks = extremes(this.ticks);
    this.columns = this.columns.map(extremes);
  }

  // Their length is a power of two, so that a later stretch is made of whole earlier ones.
  private stretches(): [from: number, to: number][] {
    const ticks = this.ticks;
    const length = 2 ** Math.ceil(Math.log2(((ticks.at(-1) ?? 0) + 1) / this.mostStretches));
    const stretchOf = (row: number) => Math.floor((ticks[row] ?? -1) / length);
    const starts = [...ticks.keys()].filter((row) => stretchOf(row) !== stretchOf(row - 1));
    return starts.map((start, n) => [start, starts[n + 1] ?? ticks.length]);
  }
}

function extremesOf(column: number[], from: number, to: number): number[] {
  if (to - from <= 2) return column.slice(from, to);
  const finite = column.slice(from, to).filter(Number.isFinite);
  if (finite.length === 0) return [NaN, NaN];
  const [least, most] = [Math.min(...finite), Math.max(...finite)];
  return finite.indexOf(least) < finite.indexOf(most) ? [least, most] : [most, least];
}
