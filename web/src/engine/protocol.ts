// What the page and the engine say to each other. docs/lab-formats.md describes it.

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

export interface Button {
  name: string;
  help: string;
}

export interface Plot {
  name: string;
  help: string;
  /** A `histogram` is `bars` with bins. */
  kind: "lines" | "path" | "histogram" | "bars" | "dots";
  /** For `lines` and `path`, the names of monitors. For the others, a caption for each list, as it was written. */
  series: string[];
}

/** What a plot of lists shows at one tick. The page has the rows for `lines` and `path`, so theirs is empty. */
export interface PlotData {
  /** The length of the list. */
  total: number;
  /** Of the bars, from left to right; or how high each dot is. A value that is not finite is null. */
  heights: (number | null)[];
  /** Each dot's x, or each bar's place in its list. Past 5,000 dots or bars, these are an even sample. */
  places: number[];
  /** The ends of a histogram, and how many values it leaves out. Dots may have missing ones too. */
  low: number;
  high: number;
  below: number;
  above: number;
  missing: number;
}

export interface Declarations {
  name: string;
  description: string;
  dimensions: number;
  params: Param[];
  presets: Preset[];
  monitors: Monitor[];
  buttons: Button[];
  plots: Plot[];
  /** The breeds of zones. */
  zones: string[];
  /** The patch fields that a map can fill. */
  mapFields: string[];
  hasPatches: boolean;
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

/** A name that a model declares outside its code. */
export interface Declared {
  name: string;
  kind:
    | "param"
    | "memory"
    | "monitor"
    | "breed"
    | "linkBreed"
    | "zoneBreed"
    | "field"
    | "value"
    | "action"
    | "def";
  /** The breed, or "patches", that has this field or action; the field that has this enum value; or empty. */
  owner: string;
  line: number;
  /** That line, without its indent or comment. */
  text: string;
  help: string;
}

/** How the code on one line runs, as `shoal explain` says it. A line may have several. */
export interface Explanation {
  line: number;
  /**
   * It runs on threads and lanes; on one thread, as such code always does; one agent at a time, because of its
   * cause; or over all pairs of agents, because of its cause.
   */
  pace: "parallel" | "serial" | "inTurn" | "allPairs";
  /** The vector lanes, if it is parallel. */
  lanes: number;
  /** The reason follows "line 62", as in "reads a patch's `countdown`, which this block changes". */
  cause?: { line: number; reason: string };
}

export interface Problem {
  kind: "compile" | "run" | "request";
  message: string;
  diagnostics: Diagnostic[];
  /** Of a text that did not compile: those on the lines that could be read. */
  names?: Declared[];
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
  /** The `subject:` under `model:`, or empty. */
  subject: string;
  /** The speed that it opens at, if its `model:` gives one. */
  ticksPerSecond?: number;
  source: string;
  params: Params;
}

/** A map that a run has: a `--map`, or one that the page sent, whose paths are both the name of its file. */
export interface MapFile {
  field: string;
  /** As it was typed. */
  path: string;
  /** The same from any folder. */
  fullPath: string;
  isFromPage: boolean;
}

/** A text that has compiled. */
export interface Code {
  source: string;
  sha256: string;
  warnings: Diagnostic[];
  names: Declared[];
  explanations: Explanation[];
}

/** A click, a press or a new value for a param. It acts after its tick's row, and before the next step. */
export type Change = { tick: number } & (
  { x: number; y: number } | { button: string } | { name: string; value: ParamValue }
);

/** What can be inspected. Pets and links are numbered apart. A patch or a zone is the one at a point. */
export type Subject =
  | { kind: "pet" | "link"; id: number }
  | { kind: "patch"; x: number; y: number }
  | { kind: "zone"; breed: string; x: number; y: number };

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
  /** Up to 1,000 clicks, in order. Strokes that wait for a slow tick are joined, so none is refused. */
  | { type: "stroke"; points: [x: number, y: number][] }
  | { type: "press"; button: string }
  | { type: "unmap"; field: string }
  | { type: "speed"; ticksPerSecond: number }
  | { type: "trail"; isShown: boolean }
  | ({ type: "inspect" } & (Subject | { id: null }))
  | { type: "run" | "pause" | "step" | "stop" | "drawn" };

/**
 * The one binary request, of at most 32 MiB: a 32-bit little-endian length, this as JSON, and then the file. The
 * map fills the field in each run that starts later, until an `unmap`, a `close` or the end of the connection.
 */
export interface MapRequest {
  type: "map";
  field: string;
  /** Of the file. Its extension says what it is. */
  name: string;
}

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
  /** Answers a MapRequest. With a refusal, the field keeps the map that it had. */
  | { type: "map"; run: number; field: string; name: string; refusal: string | null; warnings: string[] }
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
  /** A patch's is "patches". */
  breed: string;
  /** Of a link, a patch or a zone, this is the middle. */
  position: Point;
  fields: [string, ParamValue | null][];
  links: LinkGroup[];
  /** The corners of a patch or a zone; or the ends of a link, by the shortest way. */
  extent?: [Point, Point];
  /** A link's two ends; the patch and the zones that anything else is in; and the first pets on a patch. */
  related: { breed: string; id: number; subject: Subject }[];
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
  /** The lines of `line-to:` are among them. After them comes a 32-bit id for each: 2³² − 1 for such a line. */
  links: number;
  /** How many labels there are. They follow the monitors' latest row: the pets', and then the patches'. */
  petLabels: number;
  patchLabels: number;
  labelWords: string[];
  /** The view's `background:`, as 0xRRGGBB. */
  background: number | null;
  /** One for each of the model's plots. While it runs, most frames have null, and the last ones stand. */
  plots: PlotData[] | null;
  walls: Walls;
  patches: [number, number];
  rows: [number, number];
  /** Those made since the last frame, in order. */
  changes: Change[];
  /** The traced point at ticks since the last frame: all of them, while the trail is shown. */
  trail: [tick: number, Point][];
  /** What the engine looked for. If `inspected` is then null, it is dead, or nothing is there. */
  subject: Subject | null;
  inspected: Inspected | null;
}
