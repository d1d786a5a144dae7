// Does for engines in Workers what the server's own thread does for a session: it reports slow ticks, and breaks
// them off. A busy Worker hears nothing without shared memory, which needs special headers. So it is ended, and
// a fresh one takes its place.
import type { Notice, NoticeOf, Phase } from "../protocol";
import type { Activity, FromWorker, Message, Opening } from "../worker-messages";
import { Handover, messageOf, type Sent } from "./handover";

/** Time is counted in calls of `beat`, so that a page that was itself held up blames no engine. */
export const BEAT_MS = 100;
const PATIENT_BEATS = 3;
const SLOW_BEATS = 20;

export interface EngineWorker {
  post(message: Message): void;
  end(): void;
}

export type StartWorker = (
  opening: Omit<Opening, "program">,
  hear: (news: FromWorker) => void,
) => EngineWorker;

export interface Page {
  notice(notice: Notice): void;
  frame(bytes: ArrayBuffer): void;
  /** No engine could be started. */
  fail(): void;
}

interface Engine {
  worker: EngineWorker;
  activity: Activity;
}

export class Supervisor {
  private readonly handover = new Handover();
  private engine: Engine;
  /** It tries the requests that a busy engine keeps waiting, and takes over unless they fail to compile. */
  private standIn?: Engine;
  private state: NoticeOf<"state"> = { type: "state", run: 0, phase: "empty", isSlow: false };
  private busyBeats = 0;
  private waitingBeats = 0;

  constructor(
    private readonly startWorker: StartWorker,
    private readonly page: Page,
  ) {
    this.engine = this.start(true);
  }

  send(request: Sent): void {
    this.handover.note(request);
    if (request.type === "stop" && this.engine.activity === "working") return this.replace("stopped");
    const message = messageOf(request);
    this.engine.worker.post(message);
    this.standIn?.worker.post(message);
  }

  beat(): void {
    if (this.engine.activity !== "working") return;
    if (++this.busyBeats === SLOW_BEATS) this.page.notice({ ...this.state, isSlow: true });
    this.waitingBeats = this.handover.holdsSuccessor ? this.waitingBeats + 1 : 0;
    if (this.waitingBeats > PATIENT_BEATS) this.standIn ??= this.start(false);
  }

  end(): void {
    this.dismissStandIn();
    this.engine.worker.end();
  }

  private start(isFirst: boolean): Engine {
    const worker = this.startWorker({ isFirst, inherited: this.handover.inherited }, (news) => {
      if (engine === this.engine) this.hear(news);
      else if (engine === this.standIn) this.hearStandIn(engine, news);
    });
    const engine: Engine = { worker, activity: "starting" };
    for (const message of this.handover.messages) worker.post(message);
    return engine;
  }

  private hear(news: FromWorker): void {
    if (typeof news === "string") return this.pass(JSON.parse(news) as Notice);
    if (news instanceof ArrayBuffer) return this.page.frame(news);
    if ("crash" in news) return this.recover(news.crash);
    this.engine.activity = news.activity;
    if (news.activity !== "resting") return;
    this.dismissStandIn();
    // This takes back the report of a slow tick, unless the engine's own timing has said the same.
    if (this.busyBeats >= SLOW_BEATS) this.page.notice(this.state);
    this.busyBeats = this.waitingBeats = 0;
  }

  private pass(notice: Notice): void {
    const isAwaited = this.handover.settle(notice);
    const isAnswer = notice.type === "map" || (notice.type === "problem" && notice.kind === "compile");
    if (isAnswer && !isAwaited) return;
    if (notice.type === "state") {
      this.state = notice;
      // A slow setup may have followed a slow tick.
      if (!notice.isSlow) this.busyBeats = 0;
    }
    this.page.notice(notice);
  }

  private hearStandIn(standIn: Engine, news: FromWorker): void {
    if (news instanceof ArrayBuffer) return;
    if (typeof news !== "string") {
      if ("activity" in news) standIn.activity = news.activity;
      else if (standIn.activity === "starting") this.replace("stopped");
      else this.refuseWaitingLoad(news.crash);
      return;
    }
    const notice = JSON.parse(news) as Notice;
    if (notice.type === "model" || notice.type === "state") this.handOverTo(standIn);
    if (notice.type !== "shown") this.pass(notice);
  }

  private handOverTo(successor: Engine): void {
    this.engine.worker.end();
    this.engine = successor;
    this.standIn = undefined;
    this.busyBeats = this.waitingBeats = 0;
  }

  private dismissStandIn(): void {
    this.standIn?.worker.end();
    this.standIn = undefined;
  }

  private replace(phase: Phase): void {
    this.dismissStandIn();
    this.handOverTo(this.start(false));
    if (this.state.phase !== "empty") this.pass({ ...this.state, phase, isSlow: false });
  }

  private recover(cause: string): void {
    if (this.engine.activity === "compiling") {
      this.refuseWaitingLoad(cause);
      return this.replace("stopped");
    }
    if (this.engine.activity === "starting") return this.page.fail();
    // To try its requests again might only repeat the crash.
    const run = this.handover.abandon() ?? this.state.run;
    const message = `the run was too much for this browser: ${cause}`;
    this.page.notice({ type: "problem", run, kind: "run", message, diagnostics: [] });
    this.state = { ...this.state, run, phase: "failed" };
    this.replace("failed");
  }

  private refuseWaitingLoad(cause: string): void {
    this.dismissStandIn();
    const run = this.handover.waitingLoad?.run;
    const message = `this model is too large, or too deeply nested, for this browser to compile: ${cause}`;
    if (run !== undefined) this.pass({ type: "problem", run, kind: "compile", message, diagnostics: [] });
  }
}
