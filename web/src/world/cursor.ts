// The place on the screen where keys paint and inspect.
import { clamp } from "../clamp";
import type { Frame } from "../engine/frame";
import type { Point } from "../engine/protocol";
import type { Camera } from "./camera";
import type { Pixel } from "./gestures";
import { patchAt } from "./sight";

const CENTRE = { x: 0.5, y: 0.5 };
const STEP_PX = 10;
/** When the cursor would leave the screen, the world pans to bring it this far back in. */
const MARGIN_PX = 48;

export interface CursorMark extends Pixel {
  /** The side of the patch that it outlines, in pixels; or 0. */
  side: number;
}

export class Cursor {
  /** As shares of the screen, so that it outlasts a resize. It is null until the user aims it. */
  private place: Pixel | null = null;

  constructor(private readonly camera: Camera) {}

  get isAimed(): boolean {
    return this.place !== null;
  }

  get pixel(): Pixel {
    const { x, y } = this.place ?? CENTRE;
    return { x: x * this.camera.width, y: y * this.camera.height };
  }

  /** It stays where it is, and the world has been brought under it. */
  aim(): void {
    this.place ??= CENTRE;
  }

  goHome(): void {
    this.place = null;
  }

  /** Goes to the next patch, or by a few pixels if there is none. Gives how far the world must pan for it. */
  step(right: number, down: number, frame: Frame): Pixel {
    const { camera } = this;
    const { x, y } = this.pixel;
    const patch = patchAt(x, y, frame, camera);
    let wanted = { x: x + right * STEP_PX, y: y + down * STEP_PX };
    if (patch) {
      const { low, high } = frame.world;
      const within = (axis: 0 | 1, way: number) =>
        clamp(patch[axis] + way, low[axis] + 0.5, high[axis] - 0.5);
      const next: Point = [within(0, right), within(1, -down), 0];
      wanted = camera.project(next);
    }
    const onScreen = (pixel: number, side: number) => {
      const hasLeft = pixel < 0 || pixel > side;
      return hasLeft ? clamp(pixel, MARGIN_PX, side - MARGIN_PX) : pixel;
    };
    const reached = { x: onScreen(wanted.x, camera.width), y: onScreen(wanted.y, camera.height) };
    this.place = { x: reached.x / camera.width, y: reached.y / camera.height };
    return { x: reached.x - wanted.x, y: reached.y - wanted.y };
  }

  markOn(frame: Frame): CursorMark {
    const { x, y } = this.pixel;
    const patch = this.isAimed && patchAt(x, y, frame, this.camera);
    if (!patch) return { x, y, side: 0 };
    const centre = this.camera.project(patch);
    return { x: centre.x, y: centre.y, side: centre.scale };
  }
}
