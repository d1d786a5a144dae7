// Where on the screen each link in sight goes. src/render/strokes.cpp gives them the same places.
// It meets millions of links a second, so it keeps its working objects and makes none for a link.
import { LINK, type Frame } from "../engine/frame";
import { hazeAt, leastPixels, lineScale } from "./appearance";
import { rowTimes, type Camera } from "./camera";
import { Span, lerp } from "./span";
import type { End, Strokes } from "./strokes";
import style from "./style.json";

/** A link, or a copy of it beyond a seam, along one axis. All is measured from the low corner of the focus. */
class Axis {
  low = 0;
  high = 0;
  wraps = false;
  from = 0;
  way = 0;
  /** Brings the far end back into the world. */
  shift = 0;
  /** Where the present copy starts. */
  start = 0;

  read(bytes: DataView, offset: number): void {
    const to = bytes.getFloat32(offset + LINK.to, true);
    this.from = bytes.getFloat32(offset + LINK.from, true);
    this.way = to - this.from;
    this.shift = 0;
    if (this.wraps && to < this.low) this.shift = this.high - this.low;
    if (this.wraps && to > this.high) this.shift = this.low - this.high;
  }

  isBeyondSeam(place: number): boolean {
    return this.wraps && (place < this.low || place > this.high);
  }

  keepWithinSeams(span: Span, beyond: number): void {
    if (this.shift !== 0) span.keep(this.start, this.start + this.way, this.low - beyond, this.high + beyond);
  }
}

/** A point as the camera has it, before it is divided by its depth. */
class Seen {
  x = 0;
  y = 0;
  depth = 1;
}

/** Takes the pieces of the links that it wants. */
export type Sink = Pick<Strokes, "wants" | "add">;

/** A bit for each, as `chooseCopy` takes them. */
const ALL_AXES = 7;
const OPAQUE = 255;
/** A link's length on the screen is judged by this share of it, at its far end. */
const NUDGE = 1e-3;
/** Most links of a dense network are never drawn, and a trial with a few says how many are worth placing. */
const TRIAL = { above: 10_000, share: 1 / 32, margin: 1.5 };

export class LinkPlacement {
  readonly width: number;
  readonly height: number;
  private readonly matrix: Float64Array;
  private readonly pixelScale: number;
  /** Where the low corner of a flat world's focus is. */
  private readonly origin: { x: number; y: number };
  private readonly nearest: number;
  private readonly lineScale: number;
  private readonly leastPet: number;
  private readonly hasGround: boolean;

  private readonly axes = [new Axis(), new Axis(), new Axis()] as const;
  private readonly first = new Seen();
  private readonly last = new Seen();
  private readonly head = new Span();
  private readonly shaft = new Span();
  private readonly span = new Span();
  private readonly from: End = { x: 0, y: 0, width: 0 };
  private readonly to: End = { x: 0, y: 0, width: 0 };
  private color = 0;
  private number = 0;
  private lineWidth = 0;
  private headLength = 0;

  constructor(
    { world, focus, wraps, sprites, isOpen }: Frame,
    private readonly camera: Camera,
    density: number,
  ) {
    this.width = camera.width * density;
    this.height = camera.height * density;
    this.matrix = camera.matrixWithin(focus);
    this.pixelScale = camera.pixelScale * density;
    const corner = camera.project(focus.low);
    this.origin = { x: corner.x * density, y: this.height - corner.y * density };
    this.nearest = 2 * camera.distance * style.camera.nearest;
    this.lineScale = lineScale(this.width, this.height, density);
    this.leastPet = leastPixels(this.width, this.height, density, sprites);
    this.hasGround = camera.seesGroundOf({ isOpen });
    for (const a of [0, 1, 2] as const) {
      this.axes[a].low = world.low[a] - focus.low[a];
      this.axes[a].high = world.high[a] - focus.low[a];
      this.axes[a].wraps = !!wraps[a];
    }
  }

  /** Links that a view has widened go apart from the rest, so that a few can stand out of a crowd. */
  place(links: DataView, thin: Strokes, wide: Strokes): void {
    const area = this.width * this.height;
    const needsTrial = links.byteLength / LINK.bytes > TRIAL.above;
    for (const strokes of [thin, wide]) strokes.clear(needsTrial ? TRIAL.share : 1);
    this.addLinks(links, thin, wide);
    if (needsTrial) {
      for (const strokes of [thin, wide]) strokes.clear(Math.min(TRIAL.margin * strokes.shareLeft(area), 1));
      this.addLinks(links, thin, wide);
    }
    for (const strokes of [thin, wide]) strokes.fade(area);
  }

  addLinks(links: DataView, thin: Sink, wide: Sink): void {
    for (let number = 0; number < links.byteLength / LINK.bytes; number++) {
      const start = number * LINK.bytes;
      const strokes = links.getFloat32(start + LINK.width, true) > 1 ? wide : thin;
      if (!strokes.wants(number)) continue;
      this.color = links.getUint32(start + LINK.color, true);
      this.number = number;
      const size = links.getFloat32(start + LINK.width, true);
      this.lineWidth = Math.min(size * style.links.pixels, style.links.mostPixels) * this.lineScale;
      this.headLength = style.arrows.pixels * this.lineScale + style.arrows.widths * this.lineWidth;
      if (this.isPlain(links, start)) this.addPlainLink(links, start, strokes);
      else this.addLink(links, start, strokes);
    }
  }

  /** Most links lie in a flat world and cross no seam. They need no depth, no haze and no copies. */
  private isPlain(links: DataView, start: number): boolean {
    const { axes } = this;
    const east = links.getFloat32(start + LINK.to, true);
    const north = links.getFloat32(start + LINK.to + 4, true);
    return !this.camera.is3d && !axes[0].isBeyondSeam(east) && !axes[1].isBeyondSeam(north);
  }

  private addPlainLink(links: DataView, start: number, strokes: Sink): void {
    const { from, to, origin, pixelScale, lineWidth, headLength } = this;
    const startX = origin.x + pixelScale * links.getFloat32(start + LINK.from, true);
    const startY = origin.y + pixelScale * links.getFloat32(start + LINK.from + 4, true);
    const right = origin.x + pixelScale * links.getFloat32(start + LINK.to, true) - startX;
    const up = origin.y + pixelScale * links.getFloat32(start + LINK.to + 4, true) - startY;
    const length = Math.sqrt(right * right + up * up);
    const arrowGap = links.getFloat32(start + LINK.arrowGap, true);
    const gap = Math.max(arrowGap * pixelScale, this.leastPet / 2);
    const hasHead = arrowGap >= 0 && length >= 2 * gap + style.arrows.room * headLength;
    const neck = hasHead ? 1 - (gap + headLength) / length : 1;

    from.x = startX;
    from.y = startY;
    to.x = startX + right * neck;
    to.y = startY + up * neck;
    from.width = to.width = lineWidth;
    this.addStroke(strokes, OPAQUE);
    if (!hasHead) return;

    from.x = to.x;
    from.y = to.y;
    to.x = startX + right * (1 - gap / length);
    to.y = startY + up * (1 - gap / length);
    from.width = headLength * style.arrows.spread;
    to.width = 0;
    this.addStroke(strokes, OPAQUE);
  }

  private addLink(links: DataView, start: number, strokes: Sink): void {
    const { axes, head, shaft, lineWidth, headLength } = this;
    axes[0].read(links, start);
    axes[1].read(links, start + 4);
    axes[2].read(links, start + 8);
    this.findHead(links.getFloat32(start + LINK.arrowGap, true), headLength);
    shaft.set(0, head.start);

    // Across a corner a link may pass through a copy of the world that holds neither of its ends.
    const crossed = (axes[0].shift ? 1 : 0) | (axes[1].shift ? 2 : 0) | (axes[2].shift ? 4 : 0);
    for (let shifted = 0; shifted <= crossed; shifted++) {
      if (shifted & ~crossed) continue;
      this.chooseCopy(shifted);
      this.addPiece(shaft, lineWidth, lineWidth, strokes);
      if (!head.isEmpty) this.addPiece(head, headLength * style.arrows.spread, 0, strokes);
    }
  }

  /** Each bit says whether the copy is shifted along that axis. */
  private chooseCopy(shifted: number): void {
    const { axes } = this;
    axes[0].start = axes[0].from + (shifted & 1 ? axes[0].shift : 0);
    axes[1].start = axes[1].from + (shifted & 2 ? axes[1].shift : 0);
    axes[2].start = axes[2].from + (shifted & 4 ? axes[2].shift : 0);
    this.see(0, this.first);
    this.see(1, this.last);
  }

  private see(share: number, seen: Seen): void {
    const { axes, matrix } = this;
    const east = axes[0].start + axes[0].way * share;
    const north = axes[1].start + axes[1].way * share;
    const up = axes[2].start + axes[2].way * share;
    seen.x = rowTimes(matrix, 0, east, north, up);
    seen.y = rowTimes(matrix, 1, east, north, up);
    seen.depth = rowTimes(matrix, 3, east, north, up);
  }

  /** Gives the depth there. */
  private project(share: number, end: End): number {
    const { first, last } = this;
    const depth = lerp(first.depth, last.depth, share);
    end.x = ((1 + lerp(first.x, last.x, share) / depth) * this.width) / 2;
    end.y = ((1 + lerp(first.y, last.y, share) / depth) * this.height) / 2;
    return depth;
  }

  /** The head is empty, and at the far end, if the link is undirected or has no room for one. */
  private findHead(arrowGap: number, headLength: number): void {
    const { from, to } = this;
    this.head.set(1, 1);
    if (arrowGap < 0) return;
    this.chooseCopy(ALL_AXES);
    const depth = this.project(1, to);
    if (Math.min(depth, this.project(1 - NUDGE, from)) < this.nearest) return;
    // As long as the link would look, were it all as far away as its end.
    const length = Math.sqrt((to.x - from.x) ** 2 + (to.y - from.y) ** 2) / NUDGE;
    const gap = Math.max((arrowGap * this.pixelScale) / depth, this.leastPet / 2);
    if (length < 2 * gap + style.arrows.room * headLength) return;
    this.head.set(1 - (gap + headLength) / length, 1 - gap / length);
  }

  private addPiece(piece: Span, startWidth: number, endWidth: number, strokes: Sink): void {
    const { span, from, to } = this;
    span.set(piece.start, piece.end);
    // On the ground it runs on a little, so that the world's edge cuts it and leaves no notch.
    const beyond = this.hasGround ? startWidth / this.pixelScale : 0;
    for (const axis of this.axes) axis.keepWithinSeams(span, beyond);
    span.keep(this.first.depth, this.last.depth, this.nearest, Infinity);
    if (span.isEmpty) return;

    const startHaze = hazeAt(this.project(span.start, from), this.camera);
    const endHaze = hazeAt(this.project(span.end, to), this.camera);
    const pieceLength = piece.end - piece.start;
    from.width = lerp(startWidth, endWidth, (span.start - piece.start) / pieceLength);
    to.width = lerp(startWidth, endWidth, (span.end - piece.start) / pieceLength);

    this.addStroke(strokes, Math.trunc(OPAQUE * (1 - (startHaze + endHaze) / 2)));
  }

  /** Adds what is on the screen of the stroke between `from` and `to`. */
  private addStroke(strokes: Sink, opacity: number): void {
    const { span, from, to } = this;
    span.set(0, 1);
    span.keep(from.x, to.x, -from.width, this.width + from.width);
    span.keep(from.y, to.y, -from.width, this.height + from.width);
    if (!span.isEmpty) strokes.add(from, to, span, this.color | (opacity << 24), this.number);
  }
}
