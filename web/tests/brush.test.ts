import { afterEach, expect, test, vi } from "vitest";
import type { Frame } from "../src/engine/frame";
import { ClickQueue, strokeOn, type Click } from "../src/world/brush";
import { Camera } from "../src/world/camera";
import { Cursor } from "../src/world/cursor";

/** Patches 0 to 19 each way. */
const grid = { world: { low: [-0.5, -0.5, 0], high: [19.5, 19.5, 0] }, patches: [20, 20] } as Frame;
const plain = { ...grid, patches: [0, 0] } as Frame;

/** Ten pixels to a patch. */
function cameraOnGrid(): Camera {
  const camera = Object.assign(new Camera(), { width: 200, height: 200, isBounded: true });
  camera.frame(grid.world);
  return camera;
}

function clicksAlong(path: Click[], frame = grid, camera = cameraOnGrid()): Click[] {
  const stroke = strokeOn(frame, camera);
  return path.flatMap((point) => {
    const { x, y } = camera.project([...point, 0]);
    return stroke.extendTo(x, y);
  });
}

const pathOf = (text: string) => text.split(" ").map((point) => point.split(",").map(Number) as Click);

afterEach(() => void vi.unstubAllGlobals());

test("a stroke clicks the same patches, side by side, however many events it comes in", () => {
  const line = (events: number) =>
    Array.from({ length: events + 1 }, (_, n): Click => [1.2 + (16 * n) / events, 18.1 - (7 * n) / events]);
  const clicks = clicksAlong(line(1));
  expect(clicks).toHaveLength(1 + 16 + 7);
  clicks.slice(1).forEach(([x, y], n) => expect(Math.hypot(x - clicks[n][0], y - clicks[n][1])).toBe(1));
  for (const events of [3, 500]) expect(clicksAlong(line(events))).toEqual(clicks);
});

test("a patch is clicked once for each entry", () => {
  expect(clicksAlong(pathOf("3,3 3.2,3.1 3.2,3.1 4,3 3,3"))).toEqual(pathOf("3,3 4,3 3,3"));
  expect(clicksAlong(pathOf("18,3 500,3 600,3 19,3"))).toEqual(pathOf("18,3 19,3 19,3"));
});

test("a stroke paints only what is in the world, and in sight", () => {
  expect(clicksAlong(pathOf("-900,5 900,5")).map(([x]) => x)).toEqual([...Array(20).keys()]);
  const close = cameraOnGrid();
  close.zoomBy(6);
  expect(clicksAlong(pathOf("0,9 19,9"), grid, close)).toEqual(pathOf("8,9 9,9 10,9 11,9"));
});

test("without patches, clicks are evenly spaced, even round a corner", () => {
  const clicks = clicksAlong(pathOf("1,1 1.5,1 6,1 6,4.5"), plain);
  expect(clicks).toEqual(pathOf("1,1 3,1 5,1 6,2 6,4"));
});

test("clicks go in order, in one request a frame, of at most a thousand", () => {
  const due: (() => void)[] = [];
  vi.stubGlobal("requestAnimationFrame", (call: () => void) => due.push(call));
  const sent: Click[][] = [];
  const queue = new ClickQueue((clicks) => sent.push(clicks));
  const clicks = Array.from({ length: 1501 }, (_, n): Click => [n, 0]);
  for (const click of clicks) queue.add([click]);
  expect(sent).toHaveLength(1);
  while (due.length > 0) due.shift()?.();
  expect(sent.map(({ length }) => length)).toEqual([1, 1000, 500]);
  expect(sent.flat()).toEqual(clicks);
});

test.each([1, 8])("the cursor goes patch by patch to the world's edge, at a zoom of %i", (zoom) => {
  const camera = cameraOnGrid();
  camera.zoomBy(zoom);
  camera.lookAt([10, 10, 0]);
  const cursor = new Cursor(camera);
  const columns = Array.from({ length: 11 }, () => {
    const pan = cursor.step(1, 0, grid);
    camera.pan(pan.x, pan.y);
    expect(camera.shows(cursor.pixel.x, cursor.pixel.y)).toBe(true);
    return Math.round(camera.pointAt(cursor.pixel.x, cursor.pixel.y)[0]);
  });
  expect(columns).toEqual([11, 12, 13, 14, 15, 16, 17, 18, 19, 19, 19]);
});
