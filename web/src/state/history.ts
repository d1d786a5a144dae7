import { Overview } from "./overview";

/** The monitors' rows of one run, by column. The first column is the tick. */
export class History {
  columns: number[][] = [];
  /** The row that the readouts show. Unlike the last of `columns`, it follows that tick's changes. */
  latest: number[] = [];
  readonly overview = new Overview();

  constructor(private readonly mostRows = 200_000) {}

  get length(): number {
    return this.columns[0]?.length ?? 0;
  }

  get lastTick(): number {
    return this.columns[0]?.at(-1) ?? 0;
  }

  get hasGaps(): boolean {
    return this.length > 0 && this.length <= this.lastTick;
  }

  add(values: ArrayLike<number>, width: number): void {
    while (this.columns.length < width) this.columns.push([]);
    const first = this.length;
    this.columns.forEach((column, n) => {
      for (let place = n; place < values.length; place += width) column.push(values[place] ?? NaN);
    });
    this.overview.add(this.columns, first);
    if (this.length > this.mostRows) this.thinOut();
  }

  // The newer half stays whole. Of the rest, one row stays of each stretch of ticks, so that they are even.
  private thinOut(): void {
    const ticks = this.columns[0] ?? [];
    const half = Math.floor(this.mostRows / 2);
    const older = ticks.length - half;
    const stretch = 2 ** Math.ceil(Math.log2((2 * (ticks[older] ?? 1)) / half));
    const stretchOf = (row: number) => Math.floor((ticks[row] ?? -1) / stretch);
    const stays = (row: number) => row >= older || stretchOf(row) !== stretchOf(row - 1);
    this.columns = this.columns.map((column) => column.filter((_, row) => stays(row)));
  }
}
