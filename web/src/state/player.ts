// Runs, pauses and steps the engine, and holds its account of what it is doing.
import { computed, signal } from "@preact/signals";
import type { Phase, Request } from "../engine/protocol";

/** The page adds two phases of its own: `offline`, and `lost` when the engine is back without the run. */
export interface State {
  phase: Phase | "offline" | "lost";
  isSlow?: boolean;
}

export const UNLIMITED = 0;
/** The ticks a second that can be chosen, from slow to fast. */
export const SPEEDS = [1, 2, 5, 10, 20, 30, 60, 120, 300, 1000, UNLIMITED];

export class Player {
  readonly state = signal<State>({ phase: "offline" });
  readonly phase = computed(() => this.state.value.phase);
  /** Whether more ticks can follow without a reset. */
  readonly canGoOn = computed(() => ["starting", "running", "paused"].includes(this.phase.value));
  /** A run that has met its `stop when` can still be changed, which may let it go on. */
  readonly canChange = computed(() => this.canGoOn.value || this.phase.value === "finished");
  readonly ticksPerSecond = signal(60);
  /** The speed to go back to, while that is a model's own. */
  private usualSpeed: number | null = null;

  /** What the user last asked for. It outlasts a run, and the engine follows it as soon as it can. */
  private readonly wantsToRun = signal(!matchMedia("(prefers-reduced-motion: reduce)").matches);
  readonly isPlaying = computed(() => this.wantsToRun.value && this.canGoOn.value);

  constructor(private readonly send: (request: Request) => void) {}

  /** Tells a new connection how things stand. */
  brief(): void {
    this.setSpeed(this.ticksPerSecond.value);
    this.setRunning(this.wantsToRun.value);
  }

  setRunning(wantsToRun: boolean): void {
    this.wantsToRun.value = wantsToRun;
    this.send({ type: wantsToRun ? "run" : "pause" });
  }

  step(): void {
    if (!this.canGoOn.value) return;
    this.wantsToRun.value = false;
    this.send({ type: "step" });
  }

  /** Breaks off inside a tick, after which the run cannot go on. */
  stop(): void {
    this.wantsToRun.value = false;
    this.send({ type: "stop" });
  }

  /** For a model that opens. Its speed, if it has one, lasts only as long as it is open. */
  followModel(wanted: number | undefined): void {
    const usual = this.usualSpeed ?? this.ticksPerSecond.value;
    const own = wanted && wanted > 0 ? (SPEEDS.find((speed) => speed >= wanted) ?? UNLIMITED) : null;
    this.usualSpeed = own === null ? null : usual;
    this.setSpeed(own ?? usual);
  }

  setSpeed(ticksPerSecond: number): void {
    this.ticksPerSecond.value = ticksPerSecond;
    this.send({ type: "speed", ticksPerSecond });
  }
}
