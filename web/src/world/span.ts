/**
 * The part of a straight line that lies within some bounds (Liang and Barsky, 1984). It runs from `start` to
 * `end`, where the line's own ends are 0 and 1.
 */
export class Span {
  start = 0;
  end = 1;

  get isEmpty(): boolean {
    return !(this.start < this.end);
  }

  set(start: number, end: number): void {
    this.start = start;
    this.end = end;
  }

  /** Keeps the part in which a coordinate, which goes from `from` to `to`, is between `low` and `high`. */
  keep(from: number, to: number, low: number, high: number): void {
    if (from >= low && from <= high && to >= low && to <= high) return;
    if (from === to) {
      this.end = this.start;
      return;
    }
    const atLow = (low - from) / (to - from);
    const atHigh = (high - from) / (to - from);
    this.start = Math.max(this.start, Math.min(atLow, atHigh));
    this.end = Math.min(this.end, Math.max(atLow, atHigh));
  }
}

export const lerp = (from: number, to: number, share: number): number => from + (to - from) * share;
