// The range of an axis, and the round numbers along it.
import { clamp } from "../clamp";

export interface Range {
  low: number;
  high: number;
}

export interface Axis extends Range {
  /** Only whole numbers are marked. */
  isWhole?: boolean;
  /** It has this many equal bins, and only their edges are marked. */
  bins?: number;
}

/** Past these, a span or a step could overflow or vanish. */
const LARGEST = 1e300;
const SMALLEST = 1e-300;

/** A spread below this share of the values is taken for rounding error. */
const FLAT = 1e-11;

/** An axis is drawn in once a range this many times shorter would do. */
const SLACK = 3;

/** Of the finite values, if there are any. */
export function extentOf(...lists: number[][]): Range | null {
  let [low, high] = [Infinity, -Infinity];
  for (const list of lists) {
    for (const value of list) {
      if (!Number.isFinite(value)) continue;
      if (value < low) low = value;
      if (value > high) high = value;
    }
  }
  return low <= high ? { low, high } : null;
}

/** The least of 1, 2 and 5 times a power of ten that is at least `least`. */
function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least * (1 - 1e-9)) ?? 10);
}

function roundRange(extent: Range): Range {
  let low = clamp(extent.low, -LARGEST, LARGEST);
  let high = clamp(extent.high, -LARGEST, LARGEST);
  const size = Math.max(Math.abs(low), Math.abs(high));
  if (size < SMALLEST) return { low: 0, high: 1 };
  if (high - low <= size * FLAT) [low, high] = [low - size / 10, high + size / 10];
  const step = roundStep((high - low) / 10);
  return { low: Math.floor(low / step + 1e-9) * step, high: Math.ceil(high / step - 1e-9) * step };
}

/** A round range for the extent. The one that is `held` stays for as long as it suits, so that an axis is still. */
export function steadyRange(extent: Range | null, held?: Range): Range {
  if (!extent) return held ?? { low: 0, high: 1 };
  const fresh = roundRange(extent);
  if (!held || held.high - held.low > SLACK * (fresh.high - fresh.low)) return fresh;
  if (held.low <= extent.low && extent.high <= held.high) return held;
  // Values that pass the two ends by turns would otherwise push it to and fro.
  const joined = roundRange({ low: Math.min(held.low, fresh.low), high: Math.max(held.high, fresh.high) });
  return joined.high - joined.low > 2 * (fresh.high - fresh.low) ? fresh : joined;
}

/** How far along the range a value is, from 0 to 1. */
export function shareOf({ low, high }: Range, value: number): number {
  return clamp((value - low) / (high - low), 0, 1);
}

/** Edge 0 is the low end. The others are rid of rounding error, so that 0.3 is not 0.30000000000000004. */
export function edgeOf({ low, high }: Range, bins: number, edge: number): number {
  if (edge === 0 || edge === bins) return edge === 0 ? low : high;
  const value = low + ((high - low) * edge) / bins;
  const size = Math.max(Math.abs(low), Math.abs(high));
  const rounded = Math.abs(value) < size * 1e-14 ? 0 : Number(value.toPrecision(13));
  return Math.abs(rounded - value) < size * 1e-15 ? rounded : value;
}

function edgeMarks(range: Range, bins: number, mostGaps: number): number[] {
  const edgesEvery = (stride: number) =>
    Array.from({ length: Math.floor(bins / stride) + 1 }, (_, n) => edgeOf(range, bins, n * stride));
  const least = Math.ceil(bins / mostGaps);
  const strides = Array.from({ length: 2 * least }, (_, n) => least + n).filter((stride) => stride <= bins);
  // A stride that divides the bins marks both ends. Of those, the one with the shortest numbers reads best.
  const even = strides.filter((stride) => bins % stride === 0).map(edgesEvery);
  const digits = (edges: number[]) => Math.max(...edges.map((edge) => String(edge).length));
  return even.sort((a, b) => digits(a) - digits(b))[0] ?? edgesEvery(least);
}

/** The values to mark, with at most about `mostGaps` gaps between them. There are at least two, if any fit. */
export function marksOf(axis: Axis, mostGaps: number): number[] {
  const { low, high, bins, isWhole } = axis;
  const gaps = Math.max(mostGaps, 1);
  if (bins) return edgeMarks(axis, bins, gaps);
  const step = Math.max(roundStep((high - low) / gaps), isWhole ? 1 : 0);
  const [first, last] = [Math.ceil(low / step - 1e-6), Math.floor(high / step + 1e-6)];
  // Adding 0 turns −0 into 0.
  if (last > first) return Array.from({ length: last - first + 1 }, (_, n) => (first + n) * step + 0);
  return [...new Set(isWhole ? [Math.ceil(low) + 0, Math.floor(high)] : [low + 0, high + 0])];
}

/** Writes numbers of the range with the digits that it takes to tell apart those that are `step` apart. */
export function formatFor({ low, high }: Range, step: number, language: string): (value: number) => string {
  const size = Math.max(Math.abs(low), Math.abs(high));
  const needed = Math.floor(Math.log10(size)) - Math.floor(Math.log10(step)) + 2;
  const isExtreme = size >= 1e15 || size < 1e-3;
  const format = new Intl.NumberFormat(language, {
    notation: isExtreme ? "scientific" : size >= 1e4 && needed <= 4 ? "compact" : "standard",
    maximumSignificantDigits: clamp(needed || 0, 3, 17),
  });
  return (value) => (Math.abs(value) <= step * 1e-9 ? "0" : format.format(value));
}
