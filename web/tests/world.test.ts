import { expect, test } from "vitest";
import { SPRITE, type Frame } from "../src/engine/frame";
import type { Point } from "../src/engine/protocol";
import { Camera } from "../src/world/camera";
import { PetPlacement } from "../src/world/pet-placement";
import { ringsOf } from "../src/world/rings";
import { cutAtSeams, imagesOf } from "../src/world/seams";
import { clickAt } from "../src/world/sight";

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

function cameraOnWorld(is3d = false): Camera {
  const camera = Object.assign(new Camera(), { width: 800, height: 500, is3d, isBounded: true });
  camera.frame(world);
  return camera;
}

/** Pets spread evenly along the world's middle, whose ids are their places. */
function frameOf(sprites: number, sizeOf: (id: number) => number, ringOf = sizeOf): Frame {
  const spriteBytes = new DataView(new ArrayBuffer(sprites * SPRITE.bytes));
  for (let id = 0; id < sprites; id++) {
    const start = id * SPRITE.bytes;
    spriteBytes.setFloat32(start + SPRITE.position, (100 * id) / sprites, true);
    spriteBytes.setFloat32(start + SPRITE.position + 4, 25, true);
    spriteBytes.setFloat32(start + SPRITE.size, sizeOf(id), true);
    spriteBytes.setFloat32(start + SPRITE.ring, ringOf(id), true);
    spriteBytes.setUint32(start + SPRITE.id, id, true);
  }
  return { ...torus, focus: world, sprites, spriteBytes, coneAngles: new Float32Array() } as Frame;
}

test("a great crowd is dots, and only the large pets in sight cost triangles", () => {
  const frame = frameOf(200_000, (id) => (id === 7 ? 5 : 0.1));
  const [camera, placement] = [cameraOnWorld(), new PetPlacement()];
  placement.place(frame, camera, 1);
  expect([placement.dots.count, placement.shapes.count]).toEqual([199_999, 1]);
  camera.zoomBy(100);
  placement.place(frame, camera, 1);
  expect([placement.dots.count, placement.shapes.count]).toEqual([0, expect.closeTo(2200, -1)]);
});

test("rings are sampled among the pets that have one", () => {
  expect(ringsOf(frameOf(5000, () => 1))).toHaveLength(1000);
  expect(ringsOf(frameOf(5000, (id) => (id === 7 ? 1 : 0)))).toHaveLength(1);
});

test.each([false, true])("a click that misses the world goes nowhere (3D: %s)", (is3d) => {
  const [camera, frame] = [cameraOnWorld(is3d), frameOf(0, () => 1)];
  expect(clickAt(400, 250, frame, camera)).toEqual([50, 25]);
  expect(clickAt(400, 5, frame, camera)).toBeNull();
  expect(clickAt(400, 495, frame, camera)).toBeNull();
  expect(clickAt(400, 495, { ...frame, isOpen: true }, camera)).not.toBeNull();
});

test("a bounded world cannot be dragged out of sight", () => {
  const camera = cameraOnWorld();
  camera.pan(5000, -5000);
  expect(camera.project(world.low)).toMatchObject({ x: expect.closeTo(400), y: expect.closeTo(250) });
});
