// The colours and type of plots, as the style sheets have them.

const COLORS = 7;
/** Once the colours run out, they come round again with these dashes. */
const DASHES = [[], [6, 3], [1.5, 2.5]];

export interface LineStyle {
  /** The name of a CSS variable. */
  color: string;
  dash: number[];
}

/** Of line `n` among `count`. */
export function lineStyle(n: number, count: number): LineStyle {
  if (count === 1) return { color: "--accent", dash: [] };
  return {
    color: `--series-${1 + (n % COLORS)}`,
    dash: DASHES[Math.floor(n / COLORS) % DASHES.length] ?? [],
  };
}

export interface Look {
  /** A large plot has titles on its axes, and larger marks. */
  isLarge: boolean;
  /** The CSS pixels for each of the plot's own. */
  zoom: number;
  fontSize: number;
  fontFamily: string;
  color(variable: string): string;
}

export function lookOf(fontSize: number, isLarge: boolean, zoom = 1): Look {
  const style = getComputedStyle(document.body);
  const color = (variable: string) => style.getPropertyValue(variable);
  return { isLarge, zoom, fontSize, fontFamily: style.fontFamily, color };
}
