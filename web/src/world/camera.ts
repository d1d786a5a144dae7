// Between the world and the screen. A flat world is seen from above, and a 3D one from an orbit, with z up.
import { glMatrix, mat4, vec3, vec4 } from "gl-matrix";
import { clamp } from "../clamp";
import type { Box, Point } from "../engine/protocol";
import style from "./style.json";

// The default is 32 bits, which is too few far from the origin.
glMatrix.setMatrixArrayType(Array);

export interface Projected {
  x: number;
  y: number;
  /** Pixels to a world unit there; negative behind the camera. */
  scale: number;
}

/** Left, bottom, right and top, where the screen runs from -1 to 1. */
export type Rectangle = [number, number, number, number];
export const WHOLE_SCREEN: Rectangle = [-1, -1, 1, 1];

/** How a camera stood at some moment. */
export interface Viewpoint {
  matrix: mat4;
  pixelScale: number;
}

/** One part of the product of a matrix and a point, for loops that must make no objects. */
export function rowTimes(matrix: Float64Array, row: number, east: number, north: number, up: number): number {
  const turned = (matrix[row] ?? 0) * east + (matrix[row + 4] ?? 0) * north + (matrix[row + 8] ?? 0) * up;
  return turned + (matrix[row + 12] ?? 0);
}

export class Camera {
  width = 1;
  height = 1;
  is3d = false;
  /** Whether there is nothing to see beyond the framed box. */
  isBounded = false;
  readonly matrix = mat4.create();
  /** Pixels to a world unit, at a depth of 1. */
  pixelScale = 1;
  /** From the eye to the point that it looks at. */
  distance = 1;

  private centre = vec3.create();
  private extent = vec3.fromValues(1, 1, 1);
  private shift = vec3.create();
  private zoom = 1;
  private yaw = 0;
  private pitch = 0;

  constructor() {
    this.goHome();
  }

  goHome(): void {
    this.yaw = style.camera.yaw;
    this.pitch = style.camera.pitch;
    this.showAll();
  }

  /** Undoes panning and zooming, but not orbiting. */
  showAll(): void {
    vec3.zero(this.shift);
    this.zoom = 1;
    this.update();
  }

  /** Centres on a box at once, and goes that share of the way to its size. */
  frame({ low, high }: Box, share = 1): void {
    vec3.lerp(this.centre, low, high, 0.5);
    const extent = vec3.max(vec3.create(), vec3.subtract(vec3.create(), high, low), [1e-9, 1e-9, 0]);
    vec3.lerp(this.extent, this.extent, extent, share);
    this.update();
  }

  lookAt(point: Point): void {
    vec3.subtract(this.shift, point, this.centre);
    this.update();
  }

  pan(right: number, down: number): void {
    const from = this.unproject(this.width / 2 + right, this.height / 2 + down, this.targetDepth());
    vec3.add(this.shift, this.shift, vec3.subtract(from, this.target(), from));
    if (this.isBounded) {
      const reach = vec3.scale(vec3.create(), this.extent, 0.5);
      vec3.min(this.shift, this.shift, reach);
      vec3.max(this.shift, this.shift, vec3.negate(reach, reach));
    }
    this.update();
  }

  orbit(right: number, down: number): void {
    this.yaw -= right / 150;
    this.pitch = clamp(this.pitch + down / 150, -1.5, 1.5);
    this.update();
  }

  /** In a flat world, the point under (x, y) stays there. */
  zoomBy(factor: number, x = this.width / 2, y = this.height / 2): void {
    const before = this.zoom;
    this.zoom = clamp(this.zoom * factor, 0.25, 2000);
    this.update();
    const growth = this.zoom / before - 1;
    if (!this.is3d) this.pan((this.width / 2 - x) * growth, (this.height / 2 - y) * growth);
  }

  project(point: Point): Projected {
    const [x = 0, y = 0, , w = 1] = vec4.transformMat4(vec4.create(), [...point, 1], this.matrix);
    return {
      x: ((1 + x / w) * this.width) / 2,
      y: ((1 - y / w) * this.height) / 2,
      scale: this.pixelScale / w,
    };
  }

  shows(x: number, y: number): boolean {
    return x >= 0 && x <= this.width && y >= 0 && y <= this.height;
  }

  /** Where a box of a flat world is on the screen. */
  rectangleOf({ low, high }: Box): Rectangle {
    const [from, to] = [vec3.create(), vec3.create()];
    vec3.transformMat4(from, low, this.matrix);
    vec3.transformMat4(to, high, this.matrix);
    return [from[0], from[1], to[0], to[1]];
  }

  /** Whether it looks down on a flat world that has edges. */
  seesGroundOf({ isOpen }: { isOpen: boolean }): boolean {
    return !this.is3d && !isOpen;
  }

  /** For points that are measured from the low corner of the box, as a frame's sprites and links are. */
  matrixWithin({ low }: Box): Float64Array {
    return Float64Array.from(mat4.translate(mat4.create(), this.matrix, low));
  }

  viewpoint(): Viewpoint {
    return { matrix: mat4.clone(this.matrix), pixelScale: this.pixelScale };
  }

  /**
   * Where an earlier picture belongs, now that the camera has shifted or zoomed.
   * In 3D that is exact for the depth that the camera looks at, which is a followed pet's.
   */
  placeOfPictureFrom({ matrix, pixelScale }: Viewpoint): Rectangle {
    const target = this.target();
    const then = vec4.transformMat4(vec4.create(), [target[0], target[1], target[2], 1], matrix);
    const depth = then[3];
    const [x, y] = [then[0] / depth, then[1] / depth];
    const growth = this.pixelScale / this.distance / (pixelScale / depth);
    return [(-1 - x) * growth, (-1 - y) * growth, (1 - x) * growth, (1 - y) * growth];
  }

  /** Where the line of sight through a pixel meets the level plane at the world's middle height. */
  pointAt(x: number, y: number): Point {
    const near = this.unproject(x, y, -1);
    const far = this.unproject(x, y, 0.9);
    const share = (this.centre[2] - near[2]) / (far[2] - near[2]);
    return Array.from(vec3.lerp(near, near, far, share)) as Point;
  }

  update(): void {
    const target = this.target();
    const { width, height, extent } = this;
    if (!this.is3d) {
      const fit = Math.min(width / extent[0], height / extent[1]);
      this.pixelScale = Math.max(fit, 1e-300) * this.zoom;
      this.distance = 1;
      mat4.fromScaling(this.matrix, [(2 * this.pixelScale) / width, (2 * this.pixelScale) / height, 1]);
      mat4.translate(this.matrix, this.matrix, vec3.negate(target, target));
      return;
    }
    this.pixelScale = height / 2 / Math.tan(style.camera.fieldOfView / 2);
    this.distance = (vec3.length(extent) * this.pixelScale) / Math.min(width, height) / this.zoom;
    const level = Math.cos(this.pitch);
    const away: Point = [level * Math.cos(this.yaw), level * Math.sin(this.yaw), Math.sin(this.pitch)];
    const eye = vec3.scaleAndAdd(vec3.create(), target, away, this.distance);
    mat4.perspective(
      this.matrix,
      style.camera.fieldOfView,
      width / height,
      this.distance * style.camera.nearest,
      Infinity,
    );
    mat4.multiply(this.matrix, this.matrix, mat4.lookAt(mat4.create(), eye, target, [0, 0, 1]));
  }

  private target(): vec3 {
    return vec3.add(vec3.create(), this.centre, this.shift);
  }

  private targetDepth(): number {
    return vec3.transformMat4(vec3.create(), this.target(), this.matrix)[2];
  }

  private unproject(x: number, y: number, depth: number): vec3 {
    const inverse = mat4.invert(mat4.create(), this.matrix) ?? mat4.create();
    const clip: Point = [(2 * x) / this.width - 1, 1 - (2 * y) / this.height, depth];
    return vec3.transformMat4(vec3.create(), clip, inverse);
  }
}
