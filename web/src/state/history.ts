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
    while (this.length > this.mostRows) this.thinOut();
  }

  // Keeps the newer half whole.
  private thinOut(): void {
    const half = this.length / 2;
    this.columns = this.columns.map((column) => column.filter((_, row) => row % 2 === 0 || row >= half));
  }
}
