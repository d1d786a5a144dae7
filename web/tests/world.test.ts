import { expect, test } from "vitest";
import type { Point } from "../src/engine/protocol";
import { Camera } from "../src/world/camera";
import { cutAtSeams, imagesOf } from "../src/world/seams";

const world = { low: [0, 0, 0] as Point, high: [100, 50, 0] as Point };
const torus = { world, wraps: [true, true, false] };

test("a trace is cut at a seam, and only there", () => {
  const path = [90, 99, 2, 8].map((x): Point => [x, 5, 0]);
  expect(cutAtSeams(path, torus)).toEqual([path.slice(0, 2), path.slice(2)]);
  expect(cutAtSeams(path, { world, wraps: [false, true, false] })).toEqual([path]);
});

test("a ring in a corner shows in all four", () => {
  expect(imagesOf([1, 49, 0], 5, torus).map(String)).toEqual(["1,49,0", "1,-1,0", "101,49,0", "101,-1,0"]);
  expect(imagesOf([50, 25, 0], 5, torus)).toHaveLength(1);
});

test.each([false, true])("a click finds the point that is drawn there (3D: %s)", (is3d) => {
  const camera = Object.assign(new Camera(), { width: 800, height: 500, is3d });
  camera.frame({ ...world, high: [100, 50, is3d ? 20 : 0] });
  camera.zoomBy(2, 100, 100);
  camera.pan(30, -20);
  const point: Point = [60, 20, is3d ? 10 : 0];
  const { x, y } = camera.project(point);
  camera.pointAt(x, y).forEach((value, axis) => expect(value).toBeCloseTo(point[axis]));
});

test("zooming keeps the point under the pointer", () => {
  const camera = Object.assign(new Camera(), { width: 800, height: 500 });
  camera.frame(world);
  const point = camera.pointAt(100, 400);
  camera.zoomBy(3, 100, 400);
  expect(camera.project(point)).toMatchObject({ x: expect.closeTo(100), y: expect.closeTo(400) });
});
