// The colours that depend on a model's background. A colour is 0xRRGGBB. src/render/style.cpp picks the same ink.
import type { FrameHeader } from "../engine/protocol";
import { lerp } from "./span";
import style from "./style.json";

type Backdrop = Pick<FrameHeader, "background"> | null;

export const colorOf = (hex: string): number => parseInt(hex.slice(1), 16);

export const channelsOf = (color: number): [red: number, green: number, blue: number] => [
  (color >> 16) & 255,
  (color >> 8) & 255,
  color & 255,
];

export const cssOf = (color: number, opacity = 1): string =>
  `rgb(${channelsOf(color).join(" ")} / ${opacity})`;

/** The weights are those of luma in Rec. 601. */
export function isLight(color: number): boolean {
  const [red, green, blue] = channelsOf(color);
  return (0.299 * red + 0.587 * green + 0.114 * blue) / 255 > style.ink.lightAbove;
}

/** Whichever of the two inks stands out from that colour. */
export const inkOn = (color: number): number =>
  colorOf(isLight(color) ? style.ink.onLight : style.ink.onDark);

export const groundOf = (frame: Backdrop): number => frame?.background ?? colorOf(style.ground);

/** What lies beyond a flat world's edge. It differs from the ground just enough to show where that is. */
export function surroundOf(frame: Backdrop): number {
  if (typeof frame?.background !== "number") return colorOf(style.surround);
  const ink = channelsOf(inkOn(frame.background));
  return channelsOf(frame.background)
    .map((part, n) => Math.round(lerp(part, ink[n] ?? 0, style.ink.surroundShade)))
    .reduce((color, part) => (color << 8) | part);
}
