// What lies over the world: a 3D world's edges, walls, rings, labels, the traced point, and the inspector's mark.
import { clamp } from "../clamp";
import type { Frame } from "../engine/frame";
import type { Point } from "../engine/protocol";
import { lineScale } from "./appearance";
import type { Camera } from "./camera";
import { colorOf, cssOf, groundOf, inkOn, isLight } from "./ink";
import { paintLabels } from "./labels";
import style from "./style.json";
import { ringsOf, type Ring } from "./rings";
import { cutAtSeams, imagesOf } from "./seams";
import { pathsOf, type Path } from "./walls";

const MARK = { width: 1.5, rimWidth: 3.5, petRadius: 13, leastSide: 9 };

export interface Overlays {
  rings: boolean;
  trace: Point[];
}

export class Overlay {
  constructor(
    private readonly pen: CanvasRenderingContext2D,
    private readonly camera: Camera,
  ) {}

  paint(frame: Frame | null, { rings, trace }: Overlays): void {
    const { pen, camera } = this;
    const density = pen.canvas.width / camera.width;
    pen.setTransform(density, 0, 0, density, 0, 0);
    pen.clearRect(0, 0, camera.width, camera.height);
    if (!frame) return;
    if (camera.is3d && !frame.isOpen) this.paintEdges(frame);
    pen.save();
    if (camera.seesGroundOf(frame)) this.clipToWorld(frame);
    this.paintWalls(frame);
    if (rings) this.paintRings(frame);
    pen.restore();
    this.paintTrace(frame, trace);
    this.paintMark(frame);
    paintLabels(pen, frame, camera);
  }

  // Its rim has the ground's colour, so that it shows on patches of any colour. A link is marked among the links.
  private paintMark(frame: Frame): void {
    const { inspected, subject } = frame;
    if (!inspected || subject?.kind === "link") return;
    const { extent, position } = inspected;
    const outline = () => (extent ? this.rectangle(...extent) : this.circle(position, MARK.petRadius));
    const ground = groundOf(frame);
    this.stroke(cssOf(ground), MARK.rimWidth, outline);
    this.stroke(cssOf(inkOn(ground)), MARK.width, outline);
  }

  private paintEdges(frame: Frame): void {
    const { low, high } = frame.world;
    const corner = (bits: number) =>
      low.map((value, axis) => ((bits >> axis) & 1 ? high[axis] : value)) as Point;
    this.stroke(cssOf(inkOn(groundOf(frame)), style.edges.opacity), 1, () => {
      for (let bits = 0; bits < 8; bits++) {
        for (const bit of [1, 2, 4]) if (!(bits & bit)) this.line([corner(bits), corner(bits | bit)]);
      }
    });
  }

  private clipToWorld({ world }: Frame): void {
    const { pen, camera } = this;
    const [low, high] = [camera.project(world.low), camera.project(world.high)];
    pen.beginPath();
    pen.rect(low.x, high.y, high.x - low.x, low.y - high.y);
    pen.clip();
  }

  private paintWalls({ walls }: Frame): void {
    const { pen, camera } = this;
    const width = style.walls.pixels * lineScale(camera.width, camera.height, 1);
    pen.save();
    pen.lineCap = "round";
    this.stroke(style.walls.color, width, () =>
      pathsOf(walls, camera, width).forEach((path) => this.path(path)),
    );
    pen.restore();
  }

  private paintRings(frame: Frame): void {
    for (const ring of ringsOf(frame)) {
      this.stroke(cssOf(ring.color, style.rings.opacity), 1, () => {
        for (const centre of imagesOf(ring.centre, ring.radius, frame)) this.ring({ ...ring, centre });
      });
    }
  }

  private paintTrace(frame: Frame, trace: Point[]): void {
    const color = colorOf(isLight(groundOf(frame)) ? style.trace.onLight : style.trace.onDark);
    this.stroke(cssOf(color, style.trace.opacity), 1.5, () =>
      cutAtSeams(trace, frame).forEach((piece) => this.line(piece)),
    );
    this.stroke(cssOf(color), 2, () => this.circle(trace.at(-1), 5));
  }

  private stroke(color: string, width: number, draw: () => void): void {
    this.pen.strokeStyle = color;
    this.pen.lineWidth = width;
    this.pen.beginPath();
    draw();
    this.pen.stroke();
  }

  private line(points: Point[]): void {
    this.path(points.map((point) => this.camera.project(point)).filter(({ scale }) => scale > 0));
  }

  private path(path: Path): void {
    path.forEach(({ x, y }, n) => (n === 0 ? this.pen.moveTo(x, y) : this.pen.lineTo(x, y)));
  }

  // In 3D a cone faces the way that its pet's arrow does, and like the arrow is not foreshortened.
  private ring({ centre, radius, direction, cone }: Ring): void {
    const { x, y, scale } = this.camera.project(centre);
    if (scale <= 0) return;
    const pixels = Math.min(radius * scale, style.pets.mostPixels);
    if (cone >= 360) return this.circle(centre, pixels);
    const ahead = this.camera.project(
      centre.map((part, axis) => part + (direction[axis] ?? 0) / scale) as Point,
    );
    const facing = Math.atan2(ahead.y - y, ahead.x - x);
    const half = (cone * Math.PI) / 360;
    this.pen.moveTo(x, y);
    this.pen.arc(x, y, pixels, facing - half, facing + half);
    this.pen.closePath();
  }

  /** It is never too small to see. Sides far out of sight are brought near, since a canvas draws those badly. */
  private rectangle(low: Point, high: Point): void {
    const { camera } = this;
    const [from, to] = [camera.project(low), camera.project(high)];
    const along = (start: number, end: number, side: number) => {
      const growth = Math.max(MARK.leastSide - (end - start), 0) / 2;
      const near = (pixel: number) => clamp(pixel, -side, 2 * side);
      return [near(start - growth), near(end + growth)] as const;
    };
    const [left, right] = along(from.x, to.x, camera.width);
    const [top, bottom] = along(to.y, from.y, camera.height);
    this.pen.rect(left, top, right - left, bottom - top);
  }

  private circle(centre: Point | undefined, pixels: number): void {
    if (!centre) return;
    const { x, y, scale } = this.camera.project(centre);
    if (scale <= 0) return;
    this.pen.moveTo(x + pixels, y);
    this.pen.arc(x, y, pixels, 0, 2 * Math.PI);
  }
}
