// How the screen's size and a thing's depth change the way that it is drawn. Pets, links and labels share these.
import { clamp } from "../clamp";
import type { Camera } from "./camera";
import style from "./style.json";

/** How much wider lines are on a large or fine screen. */
export function lineScale(width: number, height: number, density: number): number {
  return Math.max(density, width / style.enlarging.forSide, height / style.enlarging.forSide);
}

/** What is far away loses this much of its colour, which shows depth without sorting. */
export function hazeAt(depth: number, camera: Camera): number {
  return clamp((depth / camera.distance - 1) * style.haze.rate, 0, style.haze.most);
}

/** Pets too small to see are drawn larger, as far as there is room for them. */
export function leastPixels(width: number, height: number, density: number, sprites: number): number {
  const { shareOfRoom, leastPixels, mostPixels } = style.enlarging;
  const scale = lineScale(width, height, density);
  const room = Math.sqrt((width * height) / sprites);
  return clamp(shareOfRoom * room, leastPixels * scale, mostPixels * scale);
}
