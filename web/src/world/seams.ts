import type { FrameHeader, Point } from "../engine/protocol";

type World = Pick<FrameHeader, "world" | "wraps">;
const AXES = [0, 1, 2] as const;

/** A path in pieces, cut wherever it goes round a wrapped axis. */
export function cutAtSeams(path: Point[], { world, wraps }: World): Point[][] {
  const jumps = (a: Point, b: Point) =>
    AXES.some(
      (axis) => wraps[axis] && Math.abs(a[axis] - b[axis]) > (world.high[axis] - world.low[axis]) / 2,
    );
  const pieces: Point[][] = [];
  path.forEach((point, n) => {
    const before = path[n - 1];
    if (!before || jumps(before, point)) pieces.push([]);
    pieces.at(-1)?.push(point);
  });
  return pieces;
}

/** A circle's centre, and its copies beyond each seam that it reaches over. */
export function imagesOf(centre: Point, radius: number, { world, wraps }: World): Point[] {
  let images = [centre];
  for (const axis of AXES.filter((axis) => wraps[axis])) {
    const length = world.high[axis] - world.low[axis];
    const shifts = [0];
    if (centre[axis] - radius < world.low[axis]) shifts.push(length);
    if (centre[axis] + radius > world.high[axis]) shifts.push(-length);
    images = images.flatMap((image) =>
      shifts.map((shift) => image.map((part, n) => (n === axis ? part + shift : part)) as Point),
    );
  }
  return images;
}

/** A point, or its copy beyond a seam if that is nearer to `from`. */
export function nearestImage(point: Point, from: Point, { world, wraps }: World): Point {
  const along = (axis: 0 | 1 | 2) => {
    const length = world.high[axis] - world.low[axis];
    const gap = point[axis] - from[axis];
    return wraps[axis] && Math.abs(gap) > length / 2 ? point[axis] - Math.sign(gap) * length : point[axis];
  };
  return [along(0), along(1), along(2)];
}
