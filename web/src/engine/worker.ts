// An engine in a Worker: it hands the page's messages to src/lab/program/worker.cpp, and gives that its turns.
import starter from "@engine/engine.js";
import { Host } from "../../wasm/host";
import type { FromWorker, Message, Opening, ToWorker } from "./worker-messages";

interface Engine {
  greet(): void;
  roomForMessage(size: number): number;
  hear(isText: boolean): void;
  inherit(): void;
  holdsLoad(): boolean;
  compile(): void;
  work(): number;
}

const host = new Host<Engine>();
let timer = 0;
let isTurnComing = false;

function tell(news: FromWorker): void {
  postMessage(news, { transfer: news instanceof ArrayBuffer ? [news] : [] });
}

function send(address: number, size: number, isFrame: boolean): void {
  const bytes = host.bytesAt(address, size);
  tell(isFrame ? bytes.slice().buffer : new TextDecoder().decode(bytes));
}

function hand(message: Message): void {
  const bytes = typeof message === "string" ? new TextEncoder().encode(message) : message;
  const address = host.exports.roomForMessage(bytes.length);
  host.bytesAt(address, bytes.length).set(bytes);
}

function crash(error: unknown): void {
  tell({ crash: error instanceof Error ? error.message : "it ran out of memory" });
  close();
}

// A timer of no length would wait 4 ms all the same.
const turns = new MessageChannel();

function takeTurnSoon(): void {
  clearTimeout(timer);
  if (!isTurnComing) turns.port2.postMessage(null);
  isTurnComing = true;
}

function takeTurn(): void {
  isTurnComing = false;
  if (host.exports.holdsLoad()) {
    tell({ activity: "compiling" });
    host.exports.compile();
  }
  tell({ activity: "working" });
  const wait = host.exports.work();
  tell({ activity: "resting" });
  if (wait === 0) takeTurnSoon();
  if (wait > 0) timer = setTimeout(takeTurnSoon, Math.ceil(wait));
}

async function open({ program, isFirst, inherited }: Opening): Promise<void> {
  await host.start(starter, program, { send });
  if (isFirst) host.exports.greet();
  if (inherited) {
    hand(inherited);
    host.exports.inherit();
  }
}

function hear(message: Message): void {
  hand(message);
  host.exports.hear(typeof message === "string");
  takeTurnSoon();
}

// Each step waits for the one before, since opening takes a while.
let steps = Promise.resolve();
function inOrder(step: () => void | Promise<void>): void {
  steps = steps.then(step).catch(crash);
}

turns.port1.onmessage = () => inOrder(takeTurn);
onmessage = ({ data }: MessageEvent<ToWorker>) =>
  inOrder(() => (typeof data === "string" || data instanceof Uint8Array ? hear(data) : open(data)));
