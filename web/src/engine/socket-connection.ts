// The engine of `shoal lab`, over a WebSocket.
import { deliverFrame, mapMessage, textMessage, type Connection, type Listener } from "./connection";
import type { MapRequest, Notice, Request } from "./protocol";

const TOO_MANY_TABS = 4000;

// Beside the page, wherever a proxy has put that.
function engineAddress(): string {
  return new URL("engine", location.href).href.replace(/^http/, "ws");
}

export class SocketConnection implements Connection {
  private readonly socket = new WebSocket(engineAddress());

  constructor(listener: Listener) {
    this.socket.binaryType = "arraybuffer";
    this.socket.onclose = (event) => listener.closed(event.code === TOO_MANY_TABS);
    this.socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => {
      if (typeof data === "string") listener.notice(JSON.parse(data) as Notice);
      else deliverFrame(data, listener, this);
    };
  }

  send(request: Request): void {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(textMessage(request));
  }

  sendMap(request: MapRequest, file: ArrayBuffer): void {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(mapMessage(request, file));
  }
}
