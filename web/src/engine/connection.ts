import { pacer } from "../pacer";
import { decodeFrame, type Frame } from "./frame";
import type { MapRequest, Notice, Request } from "./protocol";

const TOO_MANY_TABS = 4000;

export interface Listener {
  notice(notice: Notice): void;
  frame(frame: Frame): void;
  closed(isFull: boolean): void;
}

// Beside the page, wherever a proxy has put that.
function engineAddress(): string {
  return new URL("engine", location.href).href.replace(/^http/, "ws");
}

export class Connection {
  private readonly socket = new WebSocket(engineAddress());

  constructor(listener: Listener) {
    this.socket.binaryType = "arraybuffer";
    this.socket.onclose = (event) => listener.closed(event.code === TOO_MANY_TABS);
    this.socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => {
      if (typeof data === "string") return listener.notice(JSON.parse(data) as Notice);
      listener.frame(decodeFrame(data));
      // The engine sends no more frames until the screen has caught up.
      pacer.whenReady(() => this.send({ type: "drawn" }));
    };
  }

  send(request: Request): void {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(request));
  }

  sendMap(request: MapRequest, file: ArrayBuffer): void {
    const header = new TextEncoder().encode(JSON.stringify(request));
    const message = new Uint8Array(4 + header.length + file.byteLength);
    new DataView(message.buffer).setUint32(0, header.length, true);
    message.set(header, 4);
    message.set(new Uint8Array(file), 4 + header.length);
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(message);
  }
}
