// What lies under the camera: at one pixel, or anywhere on the screen.
import { clamp } from "../clamp";
import type { Frame } from "../engine/frame";
import type { Point } from "../engine/protocol";
import type { Camera } from "./camera";
import { SpriteProjector } from "./sprite-projector";

/** Where a click lands in the world; or null if it misses, since the engine would wrap or clamp it. */
export function clickAt(x: number, y: number, frame: Frame, camera: Camera): [number, number] | null {
  const point = camera.pointAt(x, y);
  const { scale } = camera.project(point);
  if (!(scale > 0) || !point.every(Number.isFinite)) return null;
  // No more digits than a pixel has, since they go into the copied command.
  const digits = clamp(Math.ceil(Math.log10(scale)) + 1, 0, 100);
  const click: [number, number] = [Number(point[0].toFixed(digits)), Number(point[1].toFixed(digits))];
  const { low, high } = frame.world;
  const isWithin = (axis: 0 | 1) => click[axis] >= low[axis] && click[axis] < high[axis];
  return frame.isOpen || (isWithin(0) && isWithin(1)) ? click : null;
}

/** The centre of the patch under a pixel, if there is one. */
export function patchAt(x: number, y: number, { world, patches }: Frame, camera: Camera): Point | null {
  const point = camera.pointAt(x, y);
  const isWithin = (axis: 0 | 1) => point[axis] >= world.low[axis] && point[axis] < world.high[axis];
  const centre = (axis: 0 | 1) => world.low[axis] + Math.floor(point[axis] - world.low[axis]) + 0.5;
  return patches[0] > 0 && isWithin(0) && isWithin(1) ? [centre(0), centre(1), 0] : null;
}

function showsAPet(frame: Frame, camera: Camera): boolean {
  const pet = new SpriteProjector(frame, camera);
  for (let n = 0; n < frame.sprites; n++) {
    if (pet.moveTo(n) && camera.shows(pet.x, pet.y)) return true;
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
