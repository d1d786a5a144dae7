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
  columns: string[];
}

export interface Declarations {
  name: string;
  description: string;
  dimensions: number;
  params: Param[];
  presets: Preset[];
  monitors: Monitor[];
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
}

export interface Problem {
  kind: "compile" | "run" | "stopped" | "request";
  message: string;
  diagnostics: Diagnostic[];
}

/** A shipped model, or the file named on the command line. */
export interface Entry {
  name: string;
  path?: string;
  title: string;
  summary: string;
  source: string;
  params: Params;
}

export type Request =
  | { type: "load"; run: number; seed: number; params: Params; name: string; source: string }
  | { type: "reset"; run: number; seed: number; params: Params }
  | { type: "set"; name: string; value: ParamValue }
  | { type: "speed"; ticksPerSecond: number }
  | { type: "click"; x: number; y: number }
  | { type: "inspect"; id: number | null }
  | { type: "run" | "pause" | "step" | "stop" | "drawn" };

export type Notice =
  | { type: "hello"; version: string; models: Entry[]; opening: Entry }
  | { type: "file"; source: string }
  | { type: "model"; run: number; isNew: boolean; declarations: Declarations }
  | { type: "clicked"; run: number; tick: number; x: number; y: number }
  | ({ type: "problem"; run: number } & Problem);

export interface Box {
  low: Point;
  high: Point;
}

export interface Inspected {
  id: number;
  breed: string;
  position: Point;
  fields: [string, ParamValue | null][];
}

export interface FrameHeader {
  run: number;
  tick: number;
  finished: boolean;
  dimensions: number;
  world: Box;
  focus: Box;
  isOpen: boolean;
  wraps: boolean[];
  population: number;
  sprites: number;
  patches: [number, number];
  rows: [number, number];
  trace: Point | null;
  inspected: Inspected | null;
}
