import type { FrameHeader, Point } from "./protocol";

/** Byte offsets in a sprite, as in shoal/scene.hpp. */
export const SPRITE = {
  position: 0,
  size: 12,
  ring: 16,
  id: 20,
  color: 24,
  direction: 28,
  shape: 31,
  bytes: 32,
};

/** Byte offsets in a link, likewise. */
export const LINK = { from: 0, to: 12, width: 24, arrowGap: 28, color: 32, bytes: 36 };

/** Stands among `linkIds` for a line of `line-to:`. */
export const NO_LINK = 2 ** 32 - 1;

/** In a label: a double, and then a signed and an unsigned 32-bit integer. */
export const LABEL = { number: 0, word: 8, owner: 12, bytes: 16 };

export interface Frame extends FrameHeader {
  /** Each row is a tick and then the monitors' columns. */
  rowValues: Float64Array;
  /** The row as it would be now, after its tick's changes. */
  latestRow: Float64Array;
  patchColors: Uint8Array;
  spriteBytes: DataView;
  /** The degrees of its ring that each sprite sees, or none if all see all round. */
  coneAngles: Float32Array;
  linkBytes: DataView;
  linkIds: Uint32Array;
  /** The pets' labels, and then the patches'. */
  labelBytes: DataView;
}

export function decodeFrame(buffer: ArrayBuffer): Frame {
  const headerBytes = new DataView(buffer).getUint32(0, true);
  const header = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, headerBytes))) as FrameHeader;
  const rowValues = new Float64Array(buffer, 4 + headerBytes, header.rows[0] * header.rows[1]);
  const latestRow = new Float64Array(buffer, rowValues.byteOffset + rowValues.byteLength, header.rows[1]);
  const labelsAt = latestRow.byteOffset + latestRow.byteLength;
  const labelBytes = new DataView(buffer, labelsAt, (header.petLabels + header.patchLabels) * LABEL.bytes);
  const patchesAt = labelsAt + labelBytes.byteLength;
  const patchColors = new Uint8Array(buffer, patchesAt, 4 * header.patches[0] * header.patches[1]);
  const spriteBytes = new DataView(buffer, patchesAt + patchColors.byteLength, header.sprites * SPRITE.bytes);
  const coneAngles = new Float32Array(buffer, spriteBytes.byteOffset + spriteBytes.byteLength, header.cones);
  const linkBytes = new DataView(
    buffer,
    coneAngles.byteOffset + coneAngles.byteLength,
    header.links * LINK.bytes,
  );
  const linkIds = new Uint32Array(buffer, linkBytes.byteOffset + linkBytes.byteLength, header.links);
  return {
    ...header,
    rowValues,
    latestRow,
    labelBytes,
    patchColors,
    spriteBytes,
    coneAngles,
    linkBytes,
    linkIds,
  };
}

export interface Sprite {
  position: Point;
  size: number;
  ring: number;
  id: number;
  color: number;
}

export function spriteAt({ spriteBytes, focus }: Frame, index: number): Sprite {
  const start = index * SPRITE.bytes;
  const float = (offset: number) => spriteBytes.getFloat32(start + offset, true);
  const along = (axis: 0 | 1 | 2) => focus.low[axis] + float(SPRITE.position + 4 * axis);
  return {
    position: [along(0), along(1), along(2)],
    size: float(SPRITE.size),
    ring: float(SPRITE.ring),
    id: spriteBytes.getUint32(start + SPRITE.id, true),
    color: spriteBytes.getUint32(start + SPRITE.color, true),
  };
}
