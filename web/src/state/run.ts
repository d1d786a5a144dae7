// What the engine has reported of the present run.
import { batch, signal } from "@preact/signals";
import type { Frame } from "../engine/frame";
import type { Change, Code, MapFile, Params, PlotData, Point, Problem } from "../engine/protocol";
import { History } from "./history";

const TRACE_POINTS = 900;
const READOUT_MS = 100;
const SHOWN_LINES = 1001;

/** With its changes, this is all that it takes to replay a run. */
export interface Beginning {
  number: number;
  code: Code;
  seed: number;
  params: Params;
  maps: MapFile[];
}

/** What the model's plots showed at one tick. */
export interface PlotReading {
  tick: number;
  data: PlotData[];
}

export interface Readout {
  frame: Frame;
  history: History;
  plots: PlotReading | null;
}

export class Run {
  readonly beginning = signal<Beginning | null>(null);
  readonly error = signal<Problem | null>(null);
  readonly frame = signal<Frame | null>(null);
  /** Follows `frame` at a pace that can be read. */
  readonly readout = signal<Readout | null>(null);
  /** The latest lines that the model's `show` has printed. */
  readonly shown = signal<string[]>([]);
  readonly fps = signal(0);
  history = new History();
  /** The traced point at each of the latest ticks, with none left out. */
  trace: Point[] = [];
  changes: Change[] = [];

  /** The last that came. Most frames of a running model have none. */
  private plots: PlotReading | null = null;
  private tracedTick = -1;
  private arrivals: number[] = [];
  private readoutIsDue = false;

  begin(beginning: Beginning | null): void {
    this.beginning.value = beginning;
    this.error.value = null;
    this.history = new History();
    this.plots = null;
    this.trace = [];
    this.changes = [];
    this.readout.value = null;
    this.shown.value = [];
  }

  addShown(run: number, lines: string[]): void {
    if (run === this.beginning.value?.number)
      this.shown.value = [...this.shown.value, ...lines].slice(-SHOWN_LINES);
  }

  /** The last run's frame stays on screen until this one has its own. */
  owns(frame: Frame | null): boolean {
    return !!frame && frame.run === this.beginning.value?.number;
  }

  /** The last text that compiled, which is the one that runs. */
  get code(): Code | undefined {
    return this.beginning.value?.code;
  }

  /** The params that were set, at the start or since. */
  get params(): Params {
    const changed = this.changes.flatMap((change) => ("name" in change ? [[change.name, change.value]] : []));
    return { ...this.beginning.value?.params, ...Object.fromEntries(changed) };
  }

  add(frame: Frame): void {
    if (!this.owns(frame)) return;
    this.history.add(frame.rowValues, frame.rows[1]);
    this.history.latest = [...frame.latestRow];
    if (frame.plots) this.plots = { tick: frame.tick, data: frame.plots };
    for (const change of frame.changes) this.addChange(change);
    for (const [tick, point] of frame.trail) this.addTrace(tick, point);
    const now = performance.now();
    this.arrivals = [...this.arrivals.filter((time) => time > now - 1000), now];
    this.frame.value = frame;
    if (this.readoutIsDue) return;
    this.readoutIsDue = true;
    setTimeout(() => this.updateReadout(), this.readout.value ? READOUT_MS : 0);
  }

  // A slider that is dragged while paused gives many values, of which only the last has any effect.
  private addChange(change: Change): void {
    const last = this.changes.at(-1);
    const isSameParam = last && "name" in last && "name" in change && last.name === change.name;
    if (isSameParam && last.tick === change.tick) this.changes.pop();
    this.changes.push(change);
  }

  private addTrace(tick: number, point: Point): void {
    if (tick === this.tracedTick) this.trace.pop();
    // Nobody knows which way it went over the ticks between.
    if (tick > this.tracedTick + 1) this.trace = [];
    this.tracedTick = tick;
    this.trace.push(point);
    if (this.trace.length > TRACE_POINTS) this.trace.shift();
  }

  private updateReadout(): void {
    this.readoutIsDue = false;
    const frame = this.frame.value;
    const seconds = ((this.arrivals.at(-1) ?? 0) - (this.arrivals[0] ?? 0)) / 1000;
    if (!frame || !this.owns(frame)) return;
    batch(() => {
      this.readout.value = { frame, history: this.history, plots: this.plots };
      this.fps.value = seconds > 0 ? Math.round((this.arrivals.length - 1) / seconds) : 1;
    });
  }
}
