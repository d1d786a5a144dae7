/** The monitors' rows of one run, by column. The first column is the tick. */
export class History {
  columns: number[][] = [];

  constructor(private readonly mostRows = 200_000) {}

  get length(): number {
    return this.columns[0]?.length ?? 0;
  }

  /** The row that the readouts show. */
  get latest(): number[] {
    return this.columns.map((column) => column.at(-1) ?? NaN);
  }

  add(values: ArrayLike<number>, width: number): void {
    while (this.columns.length < width) this.columns.push([]);
    for (let start = 0; start < values.length; start += width) {
      // A click or a param can change a tick's row after it was sent.
      const place = this.columns[0]?.at(-1) === values[start] ? this.length - 1 : this.length;
      this.columns.forEach((column, n) => (column[place] = values[start + n] ?? NaN));
    }
    while (this.length > this.mostRows) this.thinOut();
  }

  // Keeps the newer half whole.
  private thinOut(): void {
    const half = this.length / 2;
    this.columns = this.columns.map((column) => column.filter((_, row) => row % 2 === 0 || row >= half));
  }
}
