// What the page and the engine say to each other. docs/lab.md describes it.

export type ParamValue = number | boolean | string;
export type Params = Record<string, ParamValue>;
export type Point = [number, number, number];

export interface Param {
  name: string;
  help: string;
  value: ParamValue;
  slider?: { low: number; high: number; step?: number };
  choices: string[];
  needsRestart: boolean;
}

export interface Preset {
  name: string;
  help: string;
  values: Params;
}

export interface Monitor {
  name: string;
  help: string;
  type: "number" | "boolean" | "vector";
  hasBar: boolean;
  /** Of that type. Its columns are its elements'. */
  isArray: boolean;
  columns: string[];
}

export interface Declarations {
  name: string;
  description: string;
  dimensions: number;
  params: Param[];
  presets: Preset[];
  monitors: Monitor[];
  hasPets: boolean;
  hasBrush: boolean;
  hasRings: boolean;
  hasTrace: boolean;
}

export interface Diagnostic {
  line: number;
  column: number;
  length: number;
  message: string;
  hint: string;
  isWarning: boolean;
}

export interface Problem {
  kind: "compile" | "run" | "request";
  message: string;
  diagnostics: Diagnostic[];
}

/** A shipped model, or the file named on the command line. */
export interface Entry {
  name: string;
  /** As it was typed. */
  path?: string;
  /** The same however it was typed. */
  realPath?: string;
  title: string;
  summary: string;
  source: string;
  params: Params;
}

/** A `--map` that a run has. */
export interface MapFile {
  field: string;
  /** As it was typed. */
  path: string;
  /** The same from any folder. */
  fullPath: string;
}

/** A text that has compiled. */
export interface Code {
  source: string;
  sha256: string;
  warnings: Diagnostic[];
}

/** A click or a new value for a param. It acts after its tick's row, and before the next step. */
export type Change = { tick: number } & ({ x: number; y: number } | { name: string; value: ParamValue });

/** How a run begins. */
export interface Start {
  seed: number;
  params: Params;
  /** Those that the params had when they were set. A param whose default has changed since is left at it. */
  defaults?: Params;
  /** To replay a run as far as `tick`. */
  changes?: Change[];
  tick?: number;
}

/**
 * What the engine is doing. It is `empty` without a model, and `starting` during setup or a replay. It has
 * `finished` when `stop when` holds, `failed` after a run error, and `stopped` when broken off inside a tick.
 */
export type Phase = "empty" | "starting" | "running" | "paused" | "finished" | "failed" | "stopped";

export type Request =
  | ({ type: "load"; run: number; name: string; source: string } & Start)
  | ({ type: "reset"; run: number } & Start)
  | { type: "close"; run: number }
  | { type: "set"; name: string; value: ParamValue }
  | { type: "click"; x: number; y: number }
  | { type: "speed"; ticksPerSecond: number }
  | { type: "trail"; isShown: boolean }
  | { type: "inspect"; id: number | null }
  | { type: "run" | "pause" | "step" | "stop" | "drawn" };

export type Notice =
  | { type: "hello"; version: string; models: Entry[]; opening: Entry }
  | { type: "file"; source: string }
  | {
      type: "model";
      run: number;
      seed: number;
      params: Params;
      maps: MapFile[];
      declarations: Declarations;
      code?: Code;
    }
  | { type: "shown"; run: number; lines: string[] }
  | { type: "state"; run: number; phase: Phase; isSlow: boolean }
  | ({ type: "problem"; run: number } & Problem);

export type NoticeOf<Type> = Extract<Notice, { type: Type }>;

export interface Box {
  low: Point;
  high: Point;
}

/** A shape that crosses a seam is there once for each side. */
export interface Walls {
  circles: { centre: Point; radius: number }[];
  lines: { from: Point; to: Point }[];
}

/** A pet's links of one breed and way. */
export interface LinkGroup {
  breed: string;
  way: "undirected" | "out" | "in";
  count: number;
  /** The ids of the pets at the other ends; for a hub, only the first of them. */
  ends: number[];
}

export interface Inspected {
  id: number;
  breed: string;
  position: Point;
  fields: [string, ParamValue | null][];
  links: LinkGroup[];
}

export interface FrameHeader {
  run: number;
  tick: number;
  dimensions: number;
  world: Box;
  focus: Box;
  isOpen: boolean;
  wraps: boolean[];
  population: number;
  sprites: number;
  cones: number;
  /** Those that the frame leaves out too. */
  linkCount: number;
  links: number;
  walls: Walls;
  patches: [number, number];
  rows: [number, number];
  /** Those made since the last frame, in order. */
  changes: Change[];
  /** The traced point at ticks since the last frame: all of them, while the trail is shown. */
  trail: [tick: number, Point][];
  /** The pet that the engine looked for. If `inspected` is then null, it is dead. */
  inspectedId: number | null;
  inspected: Inspected | null;
}
