// Where one pet after another is on the screen. It may meet millions, so it makes no object for any.
import { SPRITE, type Frame } from "../engine/frame";
import { leastPixels } from "./appearance";
import { rowTimes, type Camera } from "./camera";
import style from "./style.json";

export class SpriteProjector {
  x = 0;
  y = 0;
  private depth = 1;
  private start = 0;
  private readonly bytes: DataView;
  private readonly matrix: Float64Array;
  private readonly least: number;

  constructor(
    { spriteBytes, sprites, focus }: Frame,
    private readonly camera: Camera,
  ) {
    this.bytes = spriteBytes;
    this.matrix = camera.matrixWithin(focus);
    this.least = leastPixels(camera.width, camera.height, 1, sprites);
  }

  get id(): number {
    return this.bytes.getUint32(this.start + SPRITE.id, true);
  }

  /** In pixels, as it is drawn. */
  get radius(): number {
    const size = this.bytes.getFloat32(this.start + SPRITE.size, true);
    return Math.max((size * this.camera.pixelScale) / this.depth, this.least) / 2;
  }

  /** Says whether that sprite is in front of the camera. */
  moveTo(sprite: number): boolean {
    const { bytes, matrix, camera } = this;
    const start = (this.start = sprite * SPRITE.bytes);
    const east = bytes.getFloat32(start + SPRITE.position, true);
    const north = bytes.getFloat32(start + SPRITE.position + 4, true);
    const up = bytes.getFloat32(start + SPRITE.position + 8, true);
    const depth = (this.depth = rowTimes(matrix, 3, east, north, up));
    this.x = ((1 + rowTimes(matrix, 0, east, north, up) / depth) * camera.width) / 2;
    this.y = ((1 - rowTimes(matrix, 1, east, north, up) / depth) * camera.height) / 2;
    return depth > camera.distance * style.camera.nearest;
  }
}
