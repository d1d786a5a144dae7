import { expect, test, vi } from "vitest";
import { LABEL, SPRITE, type Frame } from "../src/engine/frame";
import { Camera } from "../src/world/camera";
import { inkOn, surroundOf } from "../src/world/ink";
import { numberLabel, placeLabels } from "../src/world/labels";

const [WHITE, DARK] = [0xffffff, 0x10151c];
const measure = (text: string) => 6 * text.length;

function cameraOn({ world }: Frame, is3d = false): Camera {
  const camera = Object.assign(new Camera(), { width: 500, height: 500, is3d });
  camera.frame(world);
  return camera;
}

/** Each label shows its owner's index, or the one word if there is one. */
function labelled(count: number, side: number, word?: string): Frame {
  const labelBytes = new DataView(new ArrayBuffer(count * LABEL.bytes));
  for (let n = 0; n < count; n++) {
    labelBytes.setFloat64(n * LABEL.bytes + LABEL.number, n, true);
    labelBytes.setInt32(n * LABEL.bytes + LABEL.word, word ? 0 : -1, true);
    labelBytes.setUint32(n * LABEL.bytes + LABEL.owner, n, true);
  }
  const world = { low: [0, 0, 0], high: [side, side, 0] };
  const none = { sprites: 0, petLabels: 0, patchLabels: 0, background: null };
  return { ...none, world, focus: world, labelBytes, labelWords: [word ?? ""] } as Frame;
}

function petsAt(count: number, placeOf: (n: number) => number[], word?: string): Frame {
  const spriteBytes = new DataView(new ArrayBuffer(count * SPRITE.bytes));
  for (let n = 0; n < count; n++) {
    const [x, y, id = n] = placeOf(n);
    spriteBytes.setFloat32(n * SPRITE.bytes + SPRITE.position, x, true);
    spriteBytes.setFloat32(n * SPRITE.bytes + SPRITE.position + 4, y, true);
    spriteBytes.setUint32(n * SPRITE.bytes + SPRITE.id, id, true);
  }
  return { ...labelled(count, 100, word), spriteBytes, sprites: count, petLabels: count };
}

function patches(side: number, word?: string): Frame {
  const patchColors = new Uint8Array(4 * side * side).fill(255, 0, 3);
  return {
    ...labelled(side * side, side, word),
    patches: [side, side],
    patchColors,
    patchLabels: side * side,
  };
}

test("a number is written as `render` writes it", () => {
  const numbers = [-0, 7, 0.5, 1 / 3, 12.3456, 999.97, -1234.7, 123456789, 1e15, 0.0001, 1.5e-7, -Infinity];
  const texts = "0 7 0.5 0.3333 12.35 1000 -1235 123456789 1e+15 0.0001 1.5e-07 -inf";
  expect(numbers.map(numberLabel).join(" ")).toBe(texts);
});

test.each([false, true])("of two labels in one place, the lower id's is shown (3D: %s)", (is3d) => {
  const shown = (ids: number[]) => {
    const frame = petsAt(2, (n) => [50, 50, ids[n]]);
    return placeLabels(frame, cameraOn(frame, is3d), measure).map(({ text }) => text);
  };
  expect(shown([3, 8])).toEqual(["0"]);
  expect(shown([8, 3])).toEqual(["1"]);
});

test("a long word is cut short, on one line, and stays on the screen", () => {
  const frame = petsAt(1, () => [99, 99.9], `a\n${"🐟".repeat(60)}`);
  const [label] = placeLabels(frame, cameraOn(frame), (text) => 6 * [...text].length);
  expect(label.text).toBe(`a ${"🐟".repeat(37)}…`);
  expect(label.x + label.width).toBeLessThan(495);
  expect(label.y).toBeGreaterThan(8);
});

test("a patch has a label that fits it, in an ink that shows on it", () => {
  const frame = patches(30);
  const labels = placeLabels(frame, cameraOn(frame), measure);
  expect(labels).toHaveLength(100);
  expect(labels.slice(0, 2).map(({ ink }) => ink)).toEqual([DARK, WHITE]);
  expect(labels[0].y).toBeGreaterThan(490);
});

test.each([
  ["pets", () => petsAt(1e6, (n) => [(n % 1000) / 10, Math.floor(n / 1000) / 10])],
  ["patches", () => patches(1000)],
])("of a million %s, none has a label until the view is close, and few are measured", (_, make) => {
  const frame = make();
  const [camera, ruler] = [cameraOn(frame), vi.fn(measure)];
  expect(placeLabels(frame, camera, ruler)).toEqual([]);
  camera.zoomBy(150);
  expect(placeLabels(frame, camera, ruler).length).toBeGreaterThan(30);
  expect(ruler.mock.calls.length).toBeLessThan(1000);
});

test("the surround is a little towards the ink, even of a black ground", () => {
  expect([inkOn(0xf4f1e8), inkOn(0x0000ff)]).toEqual([DARK, WHITE]);
  expect([surroundOf({ background: WHITE }), surroundOf({ background: 0 })]).toEqual([0xe7e8e8, 0x1a1a1a]);
});
