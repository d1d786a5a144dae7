// The fragment of a shared link. It is a stored format, which docs/lab-formats.md describes.
import type { Params } from "../engine/protocol";
import { isParams, isSeed } from "../engine/start";
import { isTooLarge, MOST_TEXT_BYTES, withLineFeeds } from "../library/model-text";
import { fromBase64, toBase64 } from "./base64";

const PREFIX = "#share/";
const FORMAT_VERSION = 1;
/** JSON may write a byte of the text as six. */
const MOST_JSON_BYTES = 7 * MOST_TEXT_BYTES;
/** Each reset repeats the params, with their defaults, in a message of at most 64 KiB. The maps' names are shown. */
const MOST_SETTINGS_BYTES = 32 << 10;
/** A browser unpacks at once all that it is given, which may grow a thousandfold. */
const SLICE_BYTES = 1024;

/** All that a run starts from, but for its maps. */
export interface Shared {
  name: string;
  source: string;
  seed: number;
  params: Params;
  /** The files' names of the maps that the run had, and that do not come with it. */
  missingMaps: string[];
}

export type LinkReading = Shared | { fault: "linkDamaged" | "linkTooLarge" | "linkTooNew" };

/** A link may have been cut anywhere, even within its first word. */
export const isShareHash = (hash: string): boolean =>
  hash.length > 1 && (hash.startsWith(PREFIX) || PREFIX.startsWith(hash));

export async function writeLink(shared: Shared): Promise<string> {
  const packed = new Blob([JSON.stringify(shared)]).stream().pipeThrough(new CompressionStream("gzip"));
  const base64 = toBase64(new Uint8Array(await new Response(packed).arrayBuffer()));
  return `${PREFIX}${FORMAT_VERSION}/${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** Null if it is too large. Throws if it is cut, or its checksum is wrong. */
async function unpack(bytes: Uint8Array<ArrayBuffer>): Promise<string | null> {
  const { readable, writable } = new DecompressionStream("gzip");
  const feed = async (writer: WritableStreamDefaultWriter<BufferSource>) => {
    for (let at = 0; at < bytes.length; at += SLICE_BYTES)
      await writer.write(bytes.subarray(at, at + SLICE_BYTES));
    await writer.close();
  };
  // The reader meets the same error.
  feed(writable.getWriter()).catch(() => undefined);

  const reader = readable.getReader();
  const pieces = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    pieces.push(next.value);
    size += next.value.length;
    if (size > MOST_JSON_BYTES) return reader.cancel().then(() => null);
  }
  return new Blob(pieces).text();
}

function parse({ name, source, seed, params, missingMaps }: Record<string, unknown>): LinkReading {
  const hasTexts = typeof name === "string" && typeof source === "string";
  const hasNames = Array.isArray(missingMaps) && missingMaps.every((map) => typeof map === "string");
  if (!hasTexts || !isSeed(seed) || !hasNames || !isParams(params)) return { fault: "linkDamaged" };
  const settingsBytes = new Blob([JSON.stringify([params, missingMaps])]).size;
  if (isTooLarge(source) || settingsBytes > MOST_SETTINGS_BYTES) return { fault: "linkTooLarge" };
  return { name, source: withLineFeeds(source), seed, params, missingMaps };
}

export async function readLink(hash: string): Promise<LinkReading> {
  const [, version, data = ""] = /^([1-9]\d*)\/(.*)/.exec(hash.slice(PREFIX.length)) ?? [];
  if (!version) return { fault: "linkDamaged" };
  if (Number(version) > FORMAT_VERSION) return { fault: "linkTooNew" };
  try {
    // A mail program may have wrapped the link, and base64 skips the spaces that this leaves.
    const base64 = decodeURIComponent(data).replaceAll("-", "+").replaceAll("_", "/");
    const json = await unpack(fromBase64(base64));
    return json === null ? { fault: "linkTooLarge" } : parse(JSON.parse(json));
  } catch {
    return { fault: "linkDamaged" };
  }
}
