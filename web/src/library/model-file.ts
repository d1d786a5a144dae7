// Reads a model's file, whichever way an editor saved it.
import { analyse } from "chardet";
import { isTooLarge, MOST_TEXT_BYTES, withLineFeeds } from "./model-text";

/** The limit is on the text. As UTF-16 with CRLF, its file may be four times as long. */
const MOST_FILE_BYTES = 4 * MOST_TEXT_BYTES;
/** How sure chardet is of well-formed UTF-8, which it may still rank below a code page for the text's language. */
const WELL_FORMED = 80;

/** Notepad adds `.txt` unless it is told not to. */
export const MODEL_EXTENSION = /\.pet(\.txt)?$/i;

export type Reading =
  { source: string; guessedEncoding?: string } | { fault: "modelTooLarge" | "notText" | "fileUnreadable" };

function decode(bytes: Uint8Array): Reading {
  const guesses = analyse(bytes);
  const best = guesses.find(({ name, confidence }) => name === "UTF-8" && confidence >= WELL_FORMED);
  try {
    const decoder = new TextDecoder((best ?? guesses[0])?.name, { fatal: true });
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
