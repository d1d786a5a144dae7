// The links that the inspector marks, laid out as the frame's own links are.
import { LINK, SPRITE, spriteAt, type Frame } from "../engine/frame";
import type { Inspected, Point } from "../engine/protocol";
import { groundOf, inkOn } from "./ink";
import { nearestImage } from "./seams";

const PET_LINK_WIDTH = 1.5;
/** How much wider than the inspected link its mark is, and the rim that sets that off from any patch. */
const WIDENING = { mark: 1.5, rim: 3.5 };

interface Line {
  from: Point;
  to: Point;
  width: number;
  arrowGap: number;
  color: number;
}

function bytesOf(lines: Line[], { focus }: Frame): DataView {
  const bytes = new DataView(new ArrayBuffer(lines.length * LINK.bytes));
  lines.forEach(({ from, to, width, arrowGap, color }, n) => {
    const set = (offset: number, value: number) => bytes.setFloat32(n * LINK.bytes + offset, value, true);
    for (const axis of [0, 1, 2] as const) {
      set(LINK.from + 4 * axis, from[axis] - focus.low[axis]);
      set(LINK.to + 4 * axis, to[axis] - focus.low[axis]);
    }
    set(LINK.width, width);
    set(LINK.arrowGap, arrowGap);
    bytes.setUint32(n * LINK.bytes + LINK.color, color, true);
  });
  return bytes;
}

/** Its links to the pets that the frame shows. */
function linesOfPet(pet: Inspected, frame: Frame): Line[] {
  const links = pet.links.flatMap(({ way, ends }) => ends.map((end) => ({ way, end })));
  if (links.length === 0) return [];

  const wanted = new Set([pet.id, ...links.map(({ end }) => end)]);
  const places = new Map<number, number>();
  for (let n = 0; n < frame.sprites; n++) {
    const id = frame.spriteBytes.getUint32(n * SPRITE.bytes + SPRITE.id, true);
    if (wanted.has(id)) places.set(id, n);
  }

  const color = inkOn(groundOf(frame));
  return links.flatMap(({ way, end }) => {
    const source = places.get(way === "in" ? end : pet.id);
    const target = places.get(way === "in" ? pet.id : end);
    if (source === undefined || target === undefined) return [];
    const from = spriteAt(frame, source).position;
    const { position, size } = spriteAt(frame, target);
    const arrowGap = way === "undirected" ? -1 : size / 2;
    return { from, to: nearestImage(position, from, frame), width: PET_LINK_WIDTH, arrowGap, color };
  });
}

// It is marked even if the view hides it, or the frame leaves it out.
function linesOfLink({ id, extent }: Inspected, frame: Frame): Line[] {
  if (!extent) return [];
  const [from, to] = extent;
  const place = frame.linkIds.indexOf(id);
  const own = (offset: number, otherwise: number) =>
    place < 0 ? otherwise : frame.linkBytes.getFloat32(place * LINK.bytes + offset, true);
  const [width, arrowGap] = [own(LINK.width, 1), own(LINK.arrowGap, -1)];
  const ground = groundOf(frame);
  return [
    { from, to, width: width + WIDENING.rim, arrowGap, color: ground },
    { from, to, width: width + WIDENING.mark, arrowGap, color: inkOn(ground) },
  ];
}

export function highlightsOf(frame: Frame): DataView {
  const linesOf = frame.subject?.kind === "link" ? linesOfLink : linesOfPet;
  return bytesOf(frame.inspected ? linesOf(frame.inspected, frame) : [], frame);
}
