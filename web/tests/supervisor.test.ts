// The supervisor, with Workers that say only what a test has them say.
import { expect, test } from "vitest";
import type { Notice, Phase } from "../src/engine/protocol";
import { Supervisor } from "../src/engine/supervision/supervisor";
import type { FromWorker, Message } from "../src/engine/worker-messages";

class FakeWorker {
  readonly heard: Message[] = [];
  isEnded = false;

  constructor(
    readonly inherited: string | undefined,
    readonly say: (news: FromWorker) => void,
  ) {}

  get requests() {
    return this.heard.map((message) => (typeof message === "string" ? JSON.parse(message).type : "map"));
  }

  notice(notice: object) {
    this.say(JSON.stringify(notice));
  }

  enter(run: number, phase: Phase) {
    this.notice({ type: "state", run, phase, isSlow: false });
  }
}

const load = (run: number) =>
  ({ type: "load", run, name: "m.pet", source: `text ${run}`, seed: 1, params: {} }) as const;
const mistake = (run: number) => ({ type: "problem", run, kind: "compile" });

/** Its engine is inside a tick of run 1. */
function busyLab() {
  const workers: FakeWorker[] = [];
  const notices: (Notice | "failed")[] = [];
  const supervisor = new Supervisor(
    ({ inherited }, hear) => {
      const worker = new FakeWorker(inherited, hear);
      workers.push(worker);
      return { post: (message) => worker.heard.push(message), end: () => (worker.isEnded = true) };
    },
    { notice: (notice) => notices.push(notice), frame: () => {}, fail: () => notices.push("failed") },
  );
  const wait = (beats: number) => Array.from({ length: beats }, () => supervisor.beat());
  supervisor.send({ type: "speed", ticksPerSecond: 5 });
  supervisor.send({ type: "run" });
  supervisor.send(load(1));
  const first = workers[0];
  first.say({ activity: "working" });
  first.enter(1, "running");
  notices.length = 0;
  return { supervisor, workers, first, notices, wait };
}

test("a tick is called slow after two seconds, and no longer once it ends", () => {
  const { first, notices, wait } = busyLab();
  wait(19);
  expect(notices).toEqual([]);
  wait(30);
  first.say({ activity: "resting" });
  expect(notices).toMatchObject([
    { run: 1, phase: "running", isSlow: true },
    { run: 1, phase: "running", isSlow: false },
  ]);
});

test("Stop ends a busy Worker, and the next has its model, its maps and its settings", () => {
  const { supervisor, workers, first, notices } = busyLab();
  for (const [field, refusal] of [
    ["kept", null],
    ["refused", "damaged"],
    ["removed", null],
  ]) {
    supervisor.send({ type: "map", field, name: "m.png", file: new ArrayBuffer(1) });
    first.notice({ type: "map", field, refusal });
  }
  supervisor.send({ type: "unmap", field: "removed" });
  supervisor.send({ type: "stop" });
  expect(first.isEnded).toBe(true);
  expect(notices.at(-1)).toMatchObject({ run: 1, phase: "stopped" });
  expect(workers[1].inherited).toContain("text 1");
  expect(workers[1].requests).toEqual(["speed", "pause", "map"]);

  notices.length = 0;
  workers[1].notice({ type: "map", field: "kept", refusal: null });
  first.enter(1, "paused");
  expect(notices).toEqual([]);
});

test("a mistake leaves a slow run alone, and is told once", () => {
  const { supervisor, workers, first, notices, wait } = busyLab();
  supervisor.send(load(2));
  wait(4);
  workers[1].notice(mistake(2));
  first.notice(mistake(2));
  expect(notices).toEqual([mistake(2)]);
  expect(first.isEnded).toBe(false);
  first.say({ activity: "resting" });
  expect(workers[1].isEnded).toBe(true);
});

test("a good edit takes over from a stuck run, with what was asked after it", () => {
  const { supervisor, workers, first, notices, wait } = busyLab();
  supervisor.send({ type: "press", button: "old" });
  supervisor.send(load(2));
  supervisor.send({ type: "set", name: "a", value: 1 });
  wait(3);
  expect(workers).toHaveLength(1);
  wait(1);
  supervisor.send({ type: "step" });
  expect(workers[1].requests).toEqual(["speed", "run", "load", "set", "step"]);
  workers[1].enter(2, "starting");
  expect(first.isEnded).toBe(true);
  expect(notices).toMatchObject([{ run: 2, phase: "starting" }]);
});

test("a reset is not forgotten for a later text's mistake", () => {
  const { supervisor, workers, first } = busyLab();
  supervisor.send({ type: "reset", run: 2, seed: 1, params: {} });
  supervisor.send(load(3));
  first.notice(mistake(3));
  supervisor.send({ type: "stop" });
  expect(workers[1].requests).toEqual(["speed", "pause", "reset", "stop"]);
});

test("a crash in the compiler is that text's mistake, and the text is not tried again", () => {
  const { supervisor, workers, first, notices } = busyLab();
  supervisor.send(load(2));
  first.say({ activity: "compiling" });
  first.say({ crash: "stack" });
  expect(notices).toMatchObject([mistake(2), { run: 1, phase: "stopped" }]);
  expect(workers[1].requests).not.toContain("load");
});

test("a crash in a run fails it, and an engine that cannot start is given up", () => {
  const { workers, first, notices } = busyLab();
  first.say({ crash: "memory" });
  workers[1].say({ crash: "memory" });
  expect(notices).toMatchObject([{ kind: "run", run: 1 }, { run: 1, phase: "failed" }, "failed"]);
  expect(workers).toHaveLength(2);
});
