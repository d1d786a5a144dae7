import { LINK, SPRITE, spriteAt, type Frame } from "../engine/frame";
import type { Point } from "../engine/protocol";
import { nearestImage } from "./seams";

const COLOR = 0xffffff;
const WIDTH = 1.5;

/** The inspected pet's links to the pets that the frame shows, laid out as the frame's own links are. */
export function highlightsOf(frame: Frame): DataView {
  const pet = frame.inspected;
  const links = pet?.links.flatMap(({ way, ends }) => ends.map((end) => ({ way, end }))) ?? [];
  if (!pet || links.length === 0) return new DataView(new ArrayBuffer(0));

  const wanted = new Set([pet.id, ...links.map(({ end }) => end)]);
  const places = new Map<number, number>();
  for (let n = 0; n < frame.sprites; n++) {
    const id = frame.spriteBytes.getUint32(n * SPRITE.bytes + SPRITE.id, true);
    if (wanted.has(id)) places.set(id, n);
  }

  const bytes = new DataView(new ArrayBuffer(links.length * LINK.bytes));
  let start = 0;
  const setPoint = (offset: number, point: Point) => {
    for (const axis of [0, 1, 2] as const)
      bytes.setFloat32(start + offset + 4 * axis, point[axis] - frame.focus.low[axis], true);
  };
  for (const { way, end } of links) {
    const source = places.get(way === "in" ? end : pet.id);
    const target = places.get(way === "in" ? pet.id : end);
    if (source === undefined || target === undefined) continue;
    const from = spriteAt(frame, source).position;
    const { position, size } = spriteAt(frame, target);
    setPoint(LINK.from, from);
    setPoint(LINK.to, nearestImage(position, from, frame));
    bytes.setFloat32(start + LINK.width, WIDTH, true);
    bytes.setFloat32(start + LINK.arrowGap, way === "undirected" ? -1 : size / 2, true);
    bytes.setUint32(start + LINK.color, COLOR, true);
    start += LINK.bytes;
  }
  return new DataView(bytes.buffer, 0, start);
}
