// The lines over the world: a 3D world's edges, walls, rings, the traced point, and the inspected pet's mark.
import type { Frame } from "../engine/frame";
import type { Point } from "../engine/protocol";
import type { Camera } from "./camera";
import { lineScale } from "./placement";
import style from "./style.json";
import { ringsOf, type Ring } from "./rings";
import { cutAtSeams, imagesOf } from "./seams";
import { pathsOf, type Path } from "./walls";

const TRACE_COLOR = "#ff7eb6";

const faded = (color: string, opacity: number) =>
  color +
  Math.round(255 * opacity)
    .toString(16)
    .padStart(2, "0");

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
    if (!camera.is3d && !frame.isOpen) this.clipToWorld(frame);
    this.paintWalls(frame);
    if (rings) this.paintRings(frame);
    pen.restore();
    this.paintTrace(frame, trace);
    if (!frame.inspected) return;
    this.stroke("#ffffff", 1.5, () => this.circle(frame.inspected?.position, 13));
  }

  private paintEdges({ world: { low, high } }: Frame): void {
    const corner = (bits: number) =>
      low.map((value, axis) => ((bits >> axis) & 1 ? high[axis] : value)) as Point;
    this.stroke(faded(style.ink.onDark, style.edges.opacity), 1, () => {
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
      const color = `#${ring.color.toString(16).padStart(6, "0")}`;
      this.stroke(faded(color, style.rings.opacity), 1, () => {
        for (const centre of imagesOf(ring.centre, ring.radius, frame)) this.ring({ ...ring, centre });
      });
    }
  }

  private paintTrace(frame: Frame, trace: Point[]): void {
    this.stroke(faded(TRACE_COLOR, 0.63), 1.5, () =>
      cutAtSeams(trace, frame).forEach((piece) => this.line(piece)),
    );
    this.stroke(TRACE_COLOR, 2, () => this.circle(trace.at(-1), 5));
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

  private circle(centre: Point | undefined, pixels: number): void {
    if (!centre) return;
    const { x, y, scale } = this.camera.project(centre);
    if (scale <= 0) return;
    this.pen.moveTo(x + pixels, y);
    this.pen.arc(x, y, pixels, 0, 2 * Math.PI);
  }
}
