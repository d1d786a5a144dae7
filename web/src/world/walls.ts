// The shapes of a `walls:` section, as paths on the screen. Only what is in sight is traced, since a canvas
// draws a circle or a line badly if it is thousands of screens wide.
import { clamp } from "../clamp";
import type { Walls } from "../engine/protocol";
import type { Camera } from "./camera";
import { Span, lerp } from "./span";

export type Path = { x: number; y: number }[];

/** How far, in pixels, the path of a circle may stray from it. */
const TOLERANCE = 0.03;

function pathOfLine(line: Walls["lines"][number], camera: Camera, margin: number): Path {
  const [from, to] = [camera.project(line.from), camera.project(line.to)];
  const seen = new Span();
  seen.keep(from.x, to.x, -margin, camera.width + margin);
  seen.keep(from.y, to.y, -margin, camera.height + margin);
  if (seen.isEmpty) return [];
  return [seen.start, seen.end].map((share) => ({
    x: lerp(from.x, to.x, share),
    y: lerp(from.y, to.y, share),
  }));
}

// The arc that lies inside a circle round the screen, by the law of cosines.
function pathOfCircle(circle: Walls["circles"][number], camera: Camera, margin: number): Path {
  const { x, y, scale } = camera.project(circle.centre);
  const radius = circle.radius * scale;
  const reach = Math.hypot(camera.width, camera.height) / 2 + margin;
  const apart = Math.hypot(camera.width / 2 - x, camera.height / 2 - y);
  if (!(Math.abs(apart - radius) < reach)) return [];
  const cosine = (apart ** 2 + radius ** 2 - reach ** 2) / (2 * apart * radius);
  const half = Math.acos(clamp(cosine, -1, 1));
  const middle = Math.atan2(camera.height / 2 - y, camera.width / 2 - x);
  const chords = Math.max(Math.ceil(half * Math.sqrt(radius / (2 * TOLERANCE))), 4);
  return Array.from({ length: chords + 1 }, (_, n) => {
    const angle = lerp(middle - half, middle + half, n / chords);
    return { x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) };
  });
}

/** They run on for `margin` pixels beyond the screen. */
export function pathsOf({ circles, lines }: Walls, camera: Camera, margin: number): Path[] {
  return [
    ...lines.map((line) => pathOfLine(line, camera, margin)),
    ...circles.map((circle) => pathOfCircle(circle, camera, margin)),
  ];
}
