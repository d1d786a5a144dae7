// The engine of `shoal lab`, over a WebSocket.
import { deliverFrame, mapMessage, textMessage, type Connection, type Listener } from "./connection";
import type { MapRequest, Notice, Request } from "./protocol";

const TOO_MANY_TABS = 4000;
/** The server hangs up on a longer text. The page would then reconnect and send it again, without end. */
const MOST_MESSAGE_BYTES = 4 << 20;

// Beside the page, wherever a proxy has put that.
function engineAddress(): string {
  return new URL("engine", location.href).href.replace(/^http/, "ws");
}

export class SocketConnection implements Connection {
  private readonly socket = new WebSocket(engineAddress());

  constructor(private readonly listener: Listener) {
    this.socket.binaryType = "arraybuffer";
    this.socket.onclose = (event) => listener.closed(event.code === TOO_MANY_TABS);
    this.socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => {
      if (typeof data === "string") listener.notice(JSON.parse(data) as Notice);
      else deliverFrame(data, listener, this);
    };
  }

  send(request: Request): void {
    if (this.socket.readyState !== WebSocket.OPEN) return;
    const message = textMessage(request);
    if (request.type === "load" && new Blob([message]).size > MOST_MESSAGE_BYTES) this.refuse(request.run);
    else this.socket.send(message);
  }

  sendMap(request: MapRequest, file: ArrayBuffer): void {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(mapMessage(request, file));
  }

  // Like the engine's own answers, it comes after `send` has returned.
  private refuse(run: number): void {
    const message = "this model is too large to send to the engine";
    queueMicrotask(() =>
      this.listener.notice({ type: "problem", run, kind: "compile", message, diagnostics: [] }),
    );
  }
}
