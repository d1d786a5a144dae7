// Where on the screen each pet in sight goes, and how large it is there, ready for the graphics card.
import { clamp } from "../clamp";
import { SPRITE, type Frame } from "../engine/frame";
import { hazeAt, leastPixels } from "./appearance";
import type { Camera } from "./camera";
import { MOST_TEXELS } from "./gl";
import style from "./style.json";

/** A record starts with x, y and size, as floats, and then blue, green, red and opacity, as bytes. */
export const DOT_BYTES = 16;
/** A shape's goes on with the x and y of the way that it faces, and its place in style.json, as floats. */
const SHAPE_BYTES = 32;
/** Shapes go into a texture, at 16 bytes to a texel. */
export const SHAPES_IN_A_ROW = (MOST_TEXELS * 16) / SHAPE_BYTES;

class Records {
  count = 0;
  data = new DataView(new ArrayBuffer(0));

  constructor(private readonly bytes: number) {}

  /** Starts afresh, with room for that many, in whole rows. */
  clear(most: number): void {
    const needed = Math.ceil(most / SHAPES_IN_A_ROW) * SHAPES_IN_A_ROW * this.bytes;
    if (this.data.byteLength < needed) this.data = new DataView(new ArrayBuffer(needed));
    this.count = 0;
  }

  /** Gives the offset of what follows in the new record. */
  add(x: number, y: number, pixels: number, color: number): number {
    const start = this.count++ * this.bytes;
    this.data.setFloat32(start, x, true);
    this.data.setFloat32(start + 4, y, true);
    this.data.setFloat32(start + 8, pixels, true);
    this.data.setUint32(start + 12, color, true);
    return start + DOT_BYTES;
  }
}

/** All is in the screen's own pixels, from its bottom left. */
export class PetPlacement {
  /** The pets that are too small for a shape to show. */
  readonly dots = new Records(DOT_BYTES);
  readonly shapes = new Records(SHAPE_BYTES);
  width = 1;
  height = 1;

  // This loop meets millions of pets a second, so it makes no objects.
  place({ spriteBytes, sprites, focus }: Frame, camera: Camera, density: number): void {
    const { dots, shapes } = this;
    const width = (this.width = camera.width * density);
    const height = (this.height = camera.height * density);
    // Each entry is named for the world's axis that it takes, and then for the screen's that it gives.
    const matrix = camera.matrixWithin(focus);
    const [xx = 0, xy = 0, , xw = 0, yx = 0, yy = 0, , yw = 0] = matrix;
    const [zx = 0, zy = 0, , zw = 0, x0 = 0, y0 = 0, , w0 = 0] = matrix.subarray(8);
    const least = leastPixels(width, height, density, sprites);
    const { dotBelowPixels, mostPixels } = style.pets;
    const pixelScale = camera.pixelScale * density;
    const nearest = camera.distance * style.camera.nearest;
    dots.clear(sprites);
    shapes.clear(sprites);

    for (let start = 0; start < sprites * SPRITE.bytes; start += SPRITE.bytes) {
      const east = spriteBytes.getFloat32(start + SPRITE.position, true);
      const north = spriteBytes.getFloat32(start + SPRITE.position + 4, true);
      const up = spriteBytes.getFloat32(start + SPRITE.position + 8, true);
      const depth = xw * east + yw * north + zw * up + w0;
      const clipX = (xx * east + yx * north + zx * up + x0) / depth;
      const clipY = (xy * east + yy * north + zy * up + y0) / depth;
      const size = spriteBytes.getFloat32(start + SPRITE.size, true);
      const pixels = clamp((size * pixelScale) / depth, least, mostPixels);
      const x = ((1 + clipX) * width) / 2;
      const y = ((1 + clipY) * height) / 2;
      const reach = pixels / 2;
      if (!(depth > nearest && x > -reach && x < width + reach && y > -reach && y < height + reach)) continue;

      const haze = hazeAt(depth, camera);
      const color = spriteBytes.getUint32(start + SPRITE.color, true) | ((255 * (1 - haze)) << 24);
      if (pixels < dotBelowPixels) {
        dots.add(x, y, pixels, color);
        continue;
      }
      const eastward = spriteBytes.getInt8(start + SPRITE.direction);
      const northward = spriteBytes.getInt8(start + SPRITE.direction + 1);
      const upward = spriteBytes.getInt8(start + SPRITE.direction + 2);
      const away = xw * eastward + yw * northward + zw * upward;
      const rightward = (xx * eastward + yx * northward + zx * upward - clipX * away) * width;
      const topward = (xy * eastward + yy * northward + zy * upward - clipY * away) * height;
      const shape = spriteBytes.getUint8(start + SPRITE.shape);
      const angle = style.shapes[shape]?.turns ? Math.atan2(topward, rightward) : 0;
      const rest = shapes.add(x, y, pixels, color);
      shapes.data.setFloat32(rest, Math.cos(angle), true);
      shapes.data.setFloat32(rest + 4, Math.sin(angle), true);
      shapes.data.setFloat32(rest + 8, shape, true);
    }
  }
}
