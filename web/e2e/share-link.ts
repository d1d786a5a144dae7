// A link's fragment, written here as docs/lab-formats.md describes it, and so without the page's own code.
import { gzipSync } from "node:zlib";

export function shareHash(source: string, others: object = {}): string {
  const holds = { name: "Shared", source, seed: 1, params: {}, missingMaps: [], ...others };
  return `#share/1/${gzipSync(JSON.stringify(holds)).toString("base64url")}`;
}
