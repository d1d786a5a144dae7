// Turns the path of a drag into clicks of the model's brush.
import type { Frame } from "../engine/frame";
import type { Box } from "../engine/protocol";
import type { Camera } from "./camera";
import { clickAt } from "./sight";
import { Span, lerp } from "./span";

export type Click = [x: number, y: number];

export interface Stroke {
  /** Goes straight on to a pixel, and gives the clicks on the way. The first call says where it starts. */
  extendTo(x: number, y: number): Click[];
}

const SPACING_PX = 20;
const MOST_CLICKS_IN_A_REQUEST = 1000;

/**
 * The cells of a grid of unit squares that a line passes through, in order (Amanatides and Woo, 1987). Each
 * shares a side with the one before, so a wall that is drawn with them has no gap to slip through.
 */
function cellsAlong(from: Click, to: Click): Click[] {
  const cell: Click = [Math.floor(from[0]), Math.floor(from[1])];
  const last: Click = [Math.floor(to[0]), Math.floor(to[1])];
  const shareAtNextEdge = (axis: 0 | 1) => {
    if (cell[axis] === last[axis]) return Infinity;
    const edge = cell[axis] + (last[axis] > cell[axis] ? 1 : 0);
    return (edge - from[axis]) / (to[axis] - from[axis]);
  };
  const cells: Click[] = [[...cell]];
  while (cell[0] !== last[0] || cell[1] !== last[1]) {
    const axis = shareAtNextEdge(0) <= shareAtNextEdge(1) ? 0 : 1;
    cell[axis] += Math.sign(last[axis] - cell[axis]);
    cells.push([...cell]);
  }
  return cells;
}

/** Clicks the centre of each patch in sight as it enters it. */
class PatchStroke implements Stroke {
  /** In patches from the world's low corner, so that it holds even if the camera moves. */
  private tip?: Click;
  private lastPatch?: Click;

  constructor(
    private readonly world: Box,
    private readonly camera: Camera,
  ) {}

  extendTo(x: number, y: number): Click[] {
    const to = this.placeOf(x, y);
    const from = this.tip ?? to;
    this.tip = to;
    const seen = this.partInSight(from, to);
    const at = (share: number): Click =>
      share === 1 ? to : [lerp(from[0], to[0], share), lerp(from[1], to[1], share)];
    const patches = seen.isEmpty ? [] : cellsAlong(at(seen.start), at(seen.end));
    const entered = patches.filter((patch) => this.holds(patch) && !this.isLast(patch));
    this.lastPatch = seen.end === 1 ? patches.at(-1) : undefined;
    const [left, bottom] = this.world.low;
    return entered.map(([column, row]) => [left + column + 0.5, bottom + row + 0.5]);
  }

  private placeOf(x: number, y: number): Click {
    const point = this.camera.pointAt(x, y);
    return [point[0] - this.world.low[0], point[1] - this.world.low[1]];
  }

  private partInSight(from: Click, to: Click): Span {
    const [low, high] = [this.placeOf(0, this.camera.height), this.placeOf(this.camera.width, 0)];
    const span = new Span();
    for (const axis of [0, 1] as const) {
      const side = this.world.high[axis] - this.world.low[axis];
      span.keep(from[axis], to[axis], Math.max(low[axis], 0), Math.min(high[axis], side));
    }
    return span;
  }

  private holds([column, row]: Click): boolean {
    const { low, high } = this.world;
    return column >= 0 && column < high[0] - low[0] && row >= 0 && row < high[1] - low[1];
  }

  private isLast([column, row]: Click): boolean {
    return column === this.lastPatch?.[0] && row === this.lastPatch[1];
  }
}

/** Clicks at even steps along its way on the screen. */
class SpacedStroke implements Stroke {
  private tip?: { x: number; y: number };
  private pixelsToNext = 0;

  constructor(
    private readonly frame: Frame,
    private readonly camera: Camera,
  ) {}

  extendTo(x: number, y: number): Click[] {
    const from = this.tip ?? { x, y };
    this.tip = { x, y };
    const length = Math.hypot(x - from.x, y - from.y);
    const clicks: Click[] = [];
    for (; this.pixelsToNext <= length; this.pixelsToNext += SPACING_PX) {
      const share = length > 0 ? this.pixelsToNext / length : 0;
      const [across, down] = [lerp(from.x, x, share), lerp(from.y, y, share)];
      const click = this.camera.shows(across, down) && clickAt(across, down, this.frame, this.camera);
      if (click) clicks.push(click);
    }
    this.pixelsToNext -= length;
    return clicks;
  }
}

export function strokeOn(frame: Frame, camera: Camera): Stroke {
  return frame.patches[0] > 0 ? new PatchStroke(frame.world, camera) : new SpacedStroke(frame, camera);
}

/** Sends clicks in order, in at most one request for each frame of the screen. */
export class ClickQueue {
  private waiting: Click[] = [];
  private hasSentInThisFrame = false;

  constructor(private readonly send: (clicks: Click[]) => void) {}

  add(clicks: Click[]): void {
    this.waiting = this.waiting.concat(clicks);
    this.sendSome();
  }

  clear(): void {
    this.waiting = [];
  }

  private sendSome(): void {
    if (this.hasSentInThisFrame || this.waiting.length === 0) return;
    this.send(this.waiting.splice(0, MOST_CLICKS_IN_A_REQUEST));
    this.hasSentInThisFrame = true;
    requestAnimationFrame(() => {
      this.hasSentInThisFrame = false;
      this.sendSome();
    });
  }
}
