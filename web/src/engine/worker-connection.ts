// The engine as WebAssembly, in Workers of this page.
import wasmUrl from "@engine/engine.wasm?url";
import { deliverFrame, type Connection, type Listener } from "./connection";
import type { MapRequest, Request } from "./protocol";
import { BEAT_MS, Supervisor, type StartWorker } from "./supervision/supervisor";
import type { FromWorker } from "./worker-messages";
import EngineWorker from "./worker?worker&inline";

// To compile it as it arrives would need the host to know its MIME type.
async function fetchProgram(): Promise<WebAssembly.Module> {
  const response = await fetch(wasmUrl);
  return WebAssembly.compile(await response.arrayBuffer());
}

function starterOf(program: WebAssembly.Module): StartWorker {
  return (opening, hear) => {
    const worker = new EngineWorker();
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => hear(data);
    worker.onerror = ({ message }) => hear({ crash: message });
    worker.postMessage({ ...opening, program });
    return { post: (message) => worker.postMessage(message), end: () => worker.terminate() };
  };
}

export class WorkerConnection implements Connection {
  private supervisor?: Supervisor;
  private timer = 0;

  constructor(private readonly listener: Listener) {
    this.open().catch(() => this.close());
  }

  send(request: Request): void {
    this.supervisor?.send(request);
  }

  sendMap(request: MapRequest, file: ArrayBuffer): void {
    this.supervisor?.send({ ...request, file });
  }

  private async open(): Promise<void> {
    this.supervisor = new Supervisor(starterOf(await fetchProgram()), {
      notice: (notice) => this.listener.notice(notice),
      frame: (bytes) => deliverFrame(bytes, this.listener, this),
      fail: () => this.close(),
    });
    this.timer = setInterval(() => this.supervisor?.beat(), BEAT_MS);
  }

  private close(): void {
    clearInterval(this.timer);
    this.supervisor?.end();
    this.supervisor = undefined;
    this.listener.closed(false);
  }
}
