// A connection to the engine that mends itself.
import { signal } from "@preact/signals";
import type { Connection, Listener } from "./connection";
import type { MapRequest, Request } from "./protocol";
import { SocketConnection } from "./socket-connection";

const RETRY_MS = 1500;

export class Link {
  /** Why there is no connection. It stays while another is being tried. */
  readonly trouble = signal<"closed" | "full" | null>(null);
  private connection: Connection | null = null;
  private retryTimer = 0;

  constructor(private readonly listener: Listener) {}

  connect(): void {
    clearTimeout(this.retryTimer);
    this.connection ??= new SocketConnection({
      notice: (notice) => {
        this.trouble.value = null;
        this.listener.notice(notice);
      },
      frame: (frame) => this.listener.frame(frame),
      closed: (isFull) => {
        this.connection = null;
        this.trouble.value = isFull ? "full" : "closed";
        this.listener.closed(isFull);
        this.retrySoon();
      },
    });
  }

  send(request: Request): void {
    this.connection?.send(request);
  }

  sendMap(request: MapRequest, file: ArrayBuffer): void {
    this.connection?.sendMap(request, file);
  }

  // The forgotten tabs of earlier labs must not take all of the next one's places.
  private retrySoon(): void {
    this.retryTimer = setTimeout(() => (document.hidden ? this.retrySoon() : this.connect()), RETRY_MS);
  }
}
