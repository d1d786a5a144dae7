// The plainest of static hosts. It sends no special header, and knows the type of no script, font or WebAssembly.
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, resolve } from "node:path";

export const SITE = resolve(process.env.SHOAL_SITE_DIR ?? "../dist/site");
export const SITE_PATH = "/class/7b/";

// A browser takes these only with their types. The service worker is the one script that needs one.
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  "offline.js": "text/javascript",
};

export class StaticHost {
  /** The folder that is served under each path. */
  readonly folders = new Map([[SITE_PATH, SITE]]);
  /** Every file that has been sent, in order. */
  readonly sent: string[] = [];
  origin = "";

  private readonly server = createServer(({ url = "" }, answer) => {
    const file = this.fileAt(new URL(url, this.origin).pathname.replace(/\/$/, "/index.html"));
    if (!file) return void answer.writeHead(404).end();
    this.sent.push(file);
    const type = Object.entries(TYPES).find(([end]) => file.endsWith(end))?.[1];
    answer.writeHead(200, { "Content-Type": type ?? "text/plain" }).end(readFileSync(file));
  });

  /** On the port that it had before, if it had one. */
  async start() {
    await once(
      this.server.listen(this.origin ? Number(new URL(this.origin).port) : 0, "127.0.0.1"),
      "listening",
    );
    this.origin = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  async stop() {
    if (!this.server.listening) return;
    this.server.close();
    this.server.closeAllConnections();
    await once(this.server, "close");
  }

  private fileAt(path: string): string | undefined {
    const under = [...this.folders].filter(([start]) => path.startsWith(start) && extname(path));
    return under.map(([start, folder]) => join(folder, path.slice(start.length))).find(existsSync);
  }
}
