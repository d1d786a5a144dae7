// The page's way to the engine. It outlasts a connection, and makes a new one by itself if the engine is a server.
import { host } from "@host";
import { signal } from "@preact/signals";
import type { Connection, Listener } from "./connection";
import type { MapRequest, Request } from "./protocol";

const RETRY_MS = 1500;

export class Channel {
  /** Why there is no connection. It stays while a server is being tried again. */
  readonly trouble = signal<"closed" | "full" | "engineFailed" | "noWebAssembly" | null>(null);
  private connection: Connection | null = null;
  private retryTimer = 0;

  constructor(private readonly listener: Listener) {}

  connect(): void {
    clearTimeout(this.retryTimer);
    if (!host.hasServer && !this.connection) {
      // Only the user asks for another try here, and must see that it has begun.
      this.trouble.value = "WebAssembly" in globalThis ? null : "noWebAssembly";
      if (this.trouble.value) return;
    }
    this.connection ??= host.connect({
      notice: (notice) => {
        this.trouble.value = null;
        this.listener.notice(notice);
      },
      frame: (frame) => this.listener.frame(frame),
      closed: (isFull) => {
        this.connection = null;
        if (host.hasServer) this.trouble.value = isFull ? "full" : "closed";
        else this.trouble.value = "engineFailed";
        this.listener.closed(isFull);
        if (host.hasServer) this.retrySoon();
      },
    });
  }

  send(request: Request): void {
    this.connection?.send(request);
  }

  sendMap(request: MapRequest, file: ArrayBuffer): void {
    this.connection?.sendMap(request, file);
  }

  // A hidden tab waits, or the forgotten tabs of earlier labs would take all of the next one's places.
  private retrySoon(): void {
    this.retryTimer = setTimeout(() => (document.hidden ? this.retrySoon() : this.connect()), RETRY_MS);
  }
}
