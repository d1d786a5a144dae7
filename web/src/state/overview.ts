/**
 * As many of a run's rows as a plot can tell apart. A long run is cut into equal stretches of ticks, each of which
 * keeps two rows: every column's least and greatest value, in the order that they came. So no peak is lost.
 */
export class Overview {
  ticks: number[] = [];
  /** The monitors' columns, without the tick. */
  columns: number[][] = [];

  constructor(private readonly mostStretches = 1500) {}

  /** Takes the rows from number `first` on, of columns that begin with the tick. */
  add([ticks = [], ...columns]: number[][], first: number): void {
    append(this.ticks, ticks, first);
    columns.forEach((column, n) => append((this.columns[n] ??= []), column, first));
    if (this.ticks.length > 3 * this.mostStretches) this.condense();
  }

  private condense(): void {
    const starts = this.stretchStarts();
    this.ticks = extremesOf(this.ticks, starts);
    this.columns = this.columns.map((column) => extremesOf(column, starts));
  }

  // Their length is a power of two, so that a later stretch is made of whole earlier ones.
  private stretchStarts(): number[] {
    const ticks = this.ticks;
    const length = 2 ** Math.ceil(Math.log2(((ticks.at(-1) ?? 0) + 1) / this.mostStretches));
    const stretchOf = (row: number) => Math.floor((ticks[row] ?? -1) / length);
    return [...ticks.keys()].filter((row) => stretchOf(row) !== stretchOf(row - 1));
  }
}

function append(list: number[], column: number[], first: number): void {
  for (let row = first; row < column.length; row++) list.push(column[row] ?? NaN);
}

function extremesOf(column: number[], starts: number[]): number[] {
  const kept: number[] = [];
  starts.forEach((start, n) => {
    const end = starts[n + 1] ?? column.length;
    let [least, most, isRising] = [Infinity, -Infinity, true];
    for (let row = start; row < end; row++) {
      const value = column[row] ?? NaN;
      if (!Number.isFinite(value)) continue;
      if (value < least || value > most) isRising = value > most;
      least = Math.min(least, value);
      most = Math.max(most, value);
    }
    // A stretch with no finite value keeps two infinite ones, and so stays a gap.
    kept.push(isRising ? least : most, isRising ? most : least);
  });
  return kept;
}
