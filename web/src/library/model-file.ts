// Reads a model's file, whichever way an editor saved it.
import { analyse } from "chardet";
import { isTooLarge, MOST_TEXT_BYTES, withLineFeeds } from "./model-text";

/** The limit is on the text. As UTF-16 with CRLF, its file may be four times as long. */
const MOST_FILE_BYTES = 4 * MOST_TEXT_BYTES;
const MARKS = { "utf-8": [0xef, 0xbb, 0xbf], "utf-16le": [0xff, 0xfe], "utf-16be": [0xfe, 0xff] };

/** Notepad adds `.txt` unless it is told not to. */
export const MODEL_EXTENSION = /\.pet(\.txt)?$/i;

export type Reading =
  { source: string; guessedEncoding?: string } | { fault: "modelTooLarge" | "notText" | "fileUnreadable" };

function isUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    // Otherwise it is likelier to be UTF-16 with no mark.
    return !bytes.includes(0);
  } catch {
    return false;
  }
}

/** A guess comes last, since it may be wrong even about a text that leaves no doubt. */
function encodingOf(bytes: Uint8Array): string | undefined {
  const marked = Object.entries(MARKS).find(([, mark]) => mark.every((byte, at) => bytes[at] === byte));
  if (marked) return marked[0];
  return isUtf8(bytes) ? "utf-8" : analyse(bytes)[0]?.name;
}

function decode(bytes: Uint8Array): Reading {
  try {
    const decoder = new TextDecoder(encodingOf(bytes), { fatal: true });
    const source = withLineFeeds(decoder.decode(bytes));
    if (source.includes("\0")) return { fault: "notText" };
    if (isTooLarge(source)) return { fault: "modelTooLarge" };
    const isSure = decoder.encoding.startsWith("utf") || /^\p{ASCII}*$/u.test(source);
    return isSure ? { source } : { source, guessedEncoding: decoder.encoding };
  } catch {
    return { fault: "notText" };
  }
}

export async function readModel(file: Blob): Promise<Reading> {
  if (file.size > MOST_FILE_BYTES) return { fault: "modelTooLarge" };
  const bytes = await file.arrayBuffer().catch(() => null);
  return bytes ? decode(new Uint8Array(bytes)) : { fault: "fileUnreadable" };
}
