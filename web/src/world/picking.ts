// What a click means to inspect.
import { clamp } from "../clamp";
import { NO_LINK, type Frame } from "../engine/frame";
import type { Subject } from "../engine/protocol";
import type { Camera } from "./camera";
import type { Pixel } from "./gestures";
import { LinkPlacement, type Sink } from "./link-placement";
import { clickAt, patchAt } from "./sight";
import { lerp } from "./span";
import { SpriteProjector } from "./sprite-projector";

/** How many pixels from the pointer a thing may be. */
export interface Reach {
  pet: number;
  link: number;
  /** For a pet, if nothing else is there. */
  lonePet: number;
}

export const REACH = {
  mouse: { pet: 6, link: 5, lonePet: 40 },
  finger: { pet: 14, link: 12, lonePet: 40 },
  cursor: { pet: 2, link: 6, lonePet: Infinity },
  nearestPet: { pet: Infinity, link: 6, lonePet: Infinity },
} satisfies Record<string, Reach>;

interface Found {
  id: number;
  gap: number;
}

function nearestPet({ x, y }: Pixel, frame: Frame, camera: Camera): Found {
  const nearest = { id: -1, gap: Infinity };
  const pet = new SpriteProjector(frame, camera);
  for (let n = 0; n < frame.sprites; n++) {
    if (!pet.moveTo(n)) continue;
    const gap = Math.sqrt((pet.x - x) ** 2 + (pet.y - y) ** 2) - pet.radius;
    if (gap < nearest.gap) Object.assign(nearest, { id: pet.id, gap });
  }
  return nearest;
}

// It measures to the strokes that would be drawn, so a link is found on both sides of a seam.
function nearestLink(at: Pixel, frame: Frame, camera: Camera): Found {
  const nearest = { id: -1, gap: Infinity };
  const [x, y] = [at.x, camera.height - at.y];
  const ruler: Sink = {
    wants: (link) => frame.linkIds[link] !== NO_LINK,
    add(from, to, span, _color, link) {
      const [right, up] = [to.x - from.x, to.y - from.y];
      const along = ((x - from.x) * right + (y - from.y) * up) / (right ** 2 + up ** 2);
      const share = clamp(along, span.start, span.end);
      const toMiddle = Math.hypot(from.x + right * share - x, from.y + up * share - y);
      const gap = toMiddle - lerp(from.width, to.width, share) / 2;
      if (gap < nearest.gap) Object.assign(nearest, { id: frame.linkIds[link], gap });
    },
  };
  new LinkPlacement(frame, camera, 1).addLinks(frame.linkBytes, ruler, ruler);
  return nearest;
}

/** A pet, or else a link, or else the patch. */
export function subjectAt(at: Pixel, reach: Reach, frame: Frame, camera: Camera): Subject | null {
  const pet = nearestPet(at, frame, camera);
  if (pet.gap < reach.pet) return { kind: "pet", id: pet.id };
  const isInWorld = camera.is3d || clickAt(at.x, at.y, frame, camera);
  const link = isInWorld && nearestLink(at, frame, camera);
  if (link && link.gap < reach.link) return { kind: "link", id: link.id };
  const patch = patchAt(at.x, at.y, frame, camera);
  if (patch) return { kind: "patch", x: patch[0], y: patch[1] };
  return pet.gap < reach.lonePet ? { kind: "pet", id: pet.id } : null;
}
