import { expect, test } from "vitest";
import { LINK, NO_LINK, SPRITE, type Frame } from "../src/engine/frame";
import type { Point } from "../src/engine/protocol";
import { Camera } from "../src/world/camera";
import { LinkPlacement } from "../src/world/link-placement";
import { REACH, subjectAt } from "../src/world/picking";
import { nearestImage } from "../src/world/seams";
import { Strokes } from "../src/world/strokes";
import style from "../src/world/style.json";
import { pathsOf } from "../src/world/walls";

const world = { low: [0, 0, 0] as Point, high: [100, 100, 0] as Point };
const torus = { world, focus: world, wraps: [true, true, false], isOpen: false, sprites: 2 } as Frame;

/** Five pixels to a unit. */
function cameraOnWorld(is3d = false): Camera {
  const camera = Object.assign(new Camera(), { width: 500, height: 500, is3d });
  camera.frame(world);
  return camera;
}

interface Line {
  from: number[];
  to: number[];
  width?: number;
  arrowGap?: number;
}

function bytesOf(lines: Line[]): DataView {
  const bytes = new DataView(new ArrayBuffer(lines.length * LINK.bytes));
  lines.forEach(({ from, to, width = 1, arrowGap = -1 }, n) => {
    const set = (offset: number, value: number) => bytes.setFloat32(n * LINK.bytes + offset, value, true);
    from.forEach((value, axis) => set(LINK.from + 4 * axis, value));
    to.forEach((value, axis) => set(LINK.to + 4 * axis, value));
    set(LINK.width, width);
    set(LINK.arrowGap, arrowGap);
  });
  return bytes;
}

function placed(lines: Line[], camera = cameraOnWorld(), frame = torus) {
  const [thin, wide] = [new Strokes(), new Strokes()];
  new LinkPlacement(frame, camera, 1).place(bytesOf(lines), thin, wide);
  return { thin, wide };
}

test("a link has a stroke in each copy of the world that it passes through", () => {
  expect(placed([{ from: [10, 50], to: [30, 50] }]).thin.count).toBe(1);
  expect(placed([{ from: [10, 50], to: [-10, 50] }]).thin.count).toBe(2);
  expect(placed([{ from: [5, 20], to: [-20, -5] }]).thin.count).toBe(3);
});

test("a directed link has a head only if there is room", () => {
  expect(placed([{ from: [10, 50], to: [30, 50], arrowGap: 1 }]).thin.count).toBe(2);
  expect(placed([{ from: [10, 50], to: [13, 50], arrowGap: 1 }]).thin.count).toBe(1);
});

test("a link between pets on one spot, or out of sight, costs nothing", () => {
  const camera = cameraOnWorld();
  camera.zoomBy(10);
  const lines = [
    { from: [50, 50], to: [50, 50], arrowGap: 1 },
    { from: [10, 10], to: [30, 10] },
  ];
  expect(placed(lines, camera).thin.count).toBe(0);
});

test("a link that passes behind the camera is cut short", () => {
  const camera = cameraOnWorld(true);
  const box = { ...torus, wraps: [false, false, false] };
  const { thin } = placed([{ from: [50, 50], to: [500, -900, 400] }], camera, box);
  expect(thin.count).toBe(1);
  for (const part of new Float32Array(thin.words.buffer, 0, 6)) expect(Math.abs(part)).toBeLessThan(505);
});

test("a crowd of links fades and is then sampled, but a wide one among them stands out", () => {
  const line = { from: [10, 50], to: [50, 50] };
  const crowd = (count: number) => placed([...Array(count).fill(line), { ...line, width: 2 }]);
  expect(crowd(100).thin).toMatchObject({ count: 100, opacity: 1 });
  expect(crowd(1000).thin).toMatchObject({ count: 1000, opacity: expect.closeTo(0.4) });
  const { thin, wide } = crowd(250_000);
  expect(thin.opacity).toBe(style.links.leastOpacity);
  expect(thin.count).toBeLessThan(4000);
  expect(wide).toMatchObject({ count: 1, opacity: 1 });
});

test("a click picks a pet, or else a link on either side of its seam, or else the patch", () => {
  const spriteBytes = new DataView(new ArrayBuffer(SPRITE.bytes));
  spriteBytes.setFloat32(SPRITE.position, 10, true);
  spriteBytes.setFloat32(SPRITE.position + 4, 50, true);
  spriteBytes.setUint32(SPRITE.id, 4, true);
  const linkBytes = bytesOf([
    { from: [10, 50], to: [10, 80] },
    { from: [10, 50], to: [-10, 50] },
  ]);
  const frame = { ...torus, sprites: 1, spriteBytes, linkBytes, linkIds: Uint32Array.of(NO_LINK, 9) };
  const camera = cameraOnWorld();
  const pick = (x: number, y: number, side = 100) =>
    subjectAt(camera.project([x, y, 0]), REACH.mouse, { ...frame, patches: [side, side] }, camera);
  expect(pick(9, 50)).toEqual({ kind: "pet", id: 4 });
  for (const x of [4, 95]) expect(pick(x, 50.5)).toEqual({ kind: "link", id: 9 });
  expect(pick(10.2, 55.2)).toEqual({ kind: "patch", x: 10.5, y: 55.5 });
  expect(pick(10.2, 55.2, 0)).toEqual({ kind: "pet", id: 4 });
  expect(pick(-5, 50)).toBeNull();
  expect(pick(50, 50, 0)).toBeNull();
});

test("the nearest image of a point may be beyond a seam", () => {
  expect(nearestImage([95, 40, 0], [5, 10, 0], torus)).toEqual([-5, 40, 0]);
});

test.each([1, 2000])("a round wall is round, and has few points, at a zoom of %i", (zoom) => {
  const camera = cameraOnWorld();
  camera.zoomBy(zoom);
  const circle = { centre: [20, 50, 0] as Point, radius: 30 };
  const [path = []] = pathsOf({ circles: [circle], lines: [] }, camera, 2);
  const centre = camera.project(circle.centre);
  expect(path.length).toBeGreaterThan(2);
  expect(path.length).toBeLessThan(200);
  path.slice(1).forEach((to, n) => {
    const middle = { x: (path[n].x + to.x) / 2, y: (path[n].y + to.y) / 2 };
    expect(Math.hypot(middle.x - centre.x, middle.y - centre.y)).toBeCloseTo(30 * centre.scale, 1);
  });
});
