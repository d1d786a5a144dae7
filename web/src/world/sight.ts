// What lies under the camera: at one pixel, or anywhere on the screen.
import { spriteAt, type Frame } from "../engine/frame";
import type { Camera } from "./camera";

/** Where a click lands in the world; or null if it misses, since the engine would wrap or clamp it. */
export function clickAt(x: number, y: number, frame: Frame, camera: Camera): [number, number] | null {
  const point = camera.pointAt(x, y);
  const { scale } = camera.project(point);
  if (!(scale > 0) || !point.every(Number.isFinite)) return null;
  // No more digits than a pixel has, since they go into the copied command.
  const digits = Math.min(Math.max(Math.ceil(Math.log10(scale)) + 1, 0), 100);
  const click: [number, number] = [Number(point[0].toFixed(digits)), Number(point[1].toFixed(digits))];
  const { low, high } = frame.world;
  const isWithin = (axis: 0 | 1) => click[axis] >= low[axis] && click[axis] < high[axis];
  return frame.isOpen || (isWithin(0) && isWithin(1)) ? click : null;
}

/** The id of the nearest pet that is within `reach` pixels. */
export function petNear(x: number, y: number, reach: number, frame: Frame, camera: Camera): number | null {
  let best: { id: number | null; gap: number } = { id: null, gap: reach };
  for (let n = 0; n < frame.sprites; n++) {
    const { position, size, id } = spriteAt(frame, n);
    const seen = camera.project(position);
    const gap = Math.hypot(seen.x - x, seen.y - y) - (size * seen.scale) / 2;
    if (seen.scale > 0 && gap < best.gap) best = { id, gap };
  }
  return best.id;
}

function showsAPet(frame: Frame, camera: Camera): boolean {
  for (let n = 0; n < frame.sprites; n++) {
    const { x, y, scale } = camera.project(spriteAt(frame, n).position);
    if (scale > 0 && x >= 0 && x <= camera.width && y >= 0 && y <= camera.height) return true;
  }
  return false;
}

function showsUnlikePatches({ world, patches, patchColors }: Frame, camera: Camera): boolean {
  const [from, to] = [camera.pointAt(0, camera.height), camera.pointAt(camera.width, 0)];
  const rangeAlong = (axis: 0 | 1) => {
    const perUnit = patches[axis] / (world.high[axis] - world.low[axis]);
    const start = Math.floor((from[axis] - world.low[axis]) * perUnit);
    const end = Math.ceil((to[axis] - world.low[axis]) * perUnit);
    return { start: Math.max(start, 0), end: Math.min(end, patches[axis]) };
  };
  const [columns, rows] = [rangeAlong(0), rangeAlong(1)];
  const colors = new Uint32Array(patchColors.buffer, patchColors.byteOffset, patches[0] * patches[1]);
  const first = colors[rows.start * patches[0] + columns.start];
  for (let row = rows.start; row < rows.end; row++) {
    const seen = colors.subarray(row * patches[0] + columns.start, row * patches[0] + columns.end);
    if (seen.some((color) => color !== first)) return true;
  }
  return false;
}

export function showsAnything(frame: Frame, camera: Camera): boolean {
  return showsAPet(frame, camera) || (frame.patchColors.length > 0 && showsUnlikePatches(frame, camera));
}
