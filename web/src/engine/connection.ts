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

/** JSON's escape for half of a surrogate pair; or that for a backslash, so that its end never begins one. */
const ESCAPE = /(\\ud[89a-f]..)|\\\\/g;

/** A text from a link or a paste may hold half a character, for which the engine would refuse the whole message. */
export function textMessage(request: Request | MapRequest): string {
  return JSON.stringify(request).replace(ESCAPE, (escape, half) => (half ? "\ufffd" : escape));
}

/** In the form that `MapRequest` describes. */
export function mapMessage(request: MapRequest, file: ArrayBuffer): Uint8Array<ArrayBuffer> {
  const header = new TextEncoder().encode(textMessage(request));
  const message = new Uint8Array(4 + header.length + file.byteLength);
  new DataView(message.buffer).setUint32(0, header.length, true);
  message.set(header, 4);
  message.set(new Uint8Array(file), 4 + header.length);
  return message;
}
