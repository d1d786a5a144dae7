import { SPRITE, spriteAt, type Frame } from "../engine/frame";
import type { Point } from "../engine/protocol";
import style from "./style.json";

export interface Ring {
  centre: Point;
  radius: number;
  color: number;
  direction: Point;
  /** The degrees of it that the pet sees, about its direction. */
  cone: number;
}

/** The frame's rings. In a crowd they are sampled by id, so that the same pets keep theirs. */
export function ringsOf(frame: Frame): Ring[] {
  const { spriteBytes, sprites, coneAngles } = frame;
  const ringed: number[] = [];
  for (let n = 0; n < sprites; n++) {
    if (spriteBytes.getFloat32(n * SPRITE.bytes + SPRITE.ring, true) > 0) ringed.push(n);
  }
  const every = Math.ceil(ringed.length / style.rings.most);
  const isSampled = (n: number) => spriteBytes.getUint32(n * SPRITE.bytes + SPRITE.id, true) % every === 0;
  return ringed.filter(isSampled).map((n) => {
    const { position, ring, color } = spriteAt(frame, n);
    const along = (axis: number) => spriteBytes.getInt8(n * SPRITE.bytes + SPRITE.direction + axis) / 127;
    const direction: Point = [along(0), along(1), along(2)];
    return { centre: position, radius: ring, color, direction, cone: coneAngles[n] ?? 360 };
  });
}
