// What every way of reaching an engine has in common.
import { pacer } from "../pacer";
import { decodeFrame, type Frame } from "./frame";
import type { MapRequest, Notice, Request } from "./protocol";

export interface Listener {
  notice(notice: Notice): void;
  frame(frame: Frame): void;
  closed(isFull: boolean): void;
}

export interface Connection {
  send(request: Request): void;
  sendMap(request: MapRequest, file: ArrayBuffer): void;
}

export function deliverFrame(bytes: ArrayBuffer, listener: Listener, connection: Connection): void {
  listener.frame(decodeFrame(bytes));
  // The engine sends no more frames until the screen has caught up.
  pacer.whenReady(() => connection.send({ type: "drawn" }));
}

export function mapMessage(request: MapRequest, file: ArrayBuffer): Uint8Array<ArrayBuffer> {
  const header = new TextEncoder().encode(JSON.stringify(request));
  const message = new Uint8Array(4 + header.length + file.byteLength);
  new DataView(message.buffer).setUint32(0, header.length, true);
  message.set(header, 4);
  message.set(new Uint8Array(file), 4 + header.length);
  return message;
}
