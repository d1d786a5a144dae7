// What the engine has reported of the present run.
import { batch, signal } from "@preact/signals";
import type { Frame } from "../engine/frame";
import type { Point } from "../engine/protocol";
import { History } from "./history";

const TRACE_POINTS = 900;
const READOUT_MS = 100;

export class Run {
  readonly frame = signal<Frame | null>(null);
  /** Follows `frame` at a pace that can be read. */
  readonly readout = signal<{ frame: Frame; history: History } | null>(null);
  readonly fps = signal(0);
  history = new History();
  trace: Point[] = [];
  clicks: { tick: number; x: number; y: number }[] = [];

  private number = -1;
  private arrivals: number[] = [];
  private readoutIsDue = false;

  begin(number: number): void {
    this.number = number;
    this.history = new History();
    this.trace = [];
    this.clicks = [];
    this.readout.value = null;
  }

  add(frame: Frame): void {
    if (frame.run !== this.number) return;
    this.history.add(frame.rowValues, frame.rows[1]);
    if (frame.trace && frame.tick !== this.frame.value?.tick) {
      this.trace = [...this.trace.slice(1 - TRACE_POINTS), frame.trace];
    }
    const now = performance.now();
    this.arrivals = [...this.arrivals.filter((time) => time > now - 1000), now];
    this.frame.value = frame;
    if (this.readoutIsDue) return;
    this.readoutIsDue = true;
    setTimeout(() => this.updateReadout(), this.readout.value ? READOUT_MS : 0);
  }

  private updateReadout(): void {
    this.readoutIsDue = false;
    const frame = this.frame.value;
    const seconds = ((this.arrivals.at(-1) ?? 0) - (this.arrivals[0] ?? 0)) / 1000;
    if (frame?.run !== this.number) return;
    batch(() => {
      this.readout.value = { frame, history: this.history };
      this.fps.value = seconds > 0 ? Math.round((this.arrivals.length - 1) / seconds) : 1;
    });
  }
}
