// Which terms fit the word that is being typed.
import type { Declared } from "../engine/protocol";
import { outlineOf, withoutComments } from "./outline";
import { isAfterDot, termsAt, type Term } from "./terms";
import { NAME } from "./vocabulary";

/** No name is this long, and a pattern that ends in `$` is slow on an endless line. */
export const LONGEST_LINE = 2000;

// A hyphen at the end is most likely the middle of a name.
const WORD_AT_END = new RegExp(String.raw`(?<![\p{L}\p{N}_#])${NAME}-?$`, "u");
const EVERY_WORD = new RegExp(NAME, "gu");

export interface Suggestion {
  term: Term;
  /** Where the typed letters are in its name. */
  at: number;
}

export interface Suggestions {
  typed: string;
  list: Suggestion[];
}

function indexIn(typed: string, name: string): number {
  if (name.startsWith(typed)) return 0;
  // One letter begins too many of the later parts.
  const part = typed.length > 1 ? name.indexOf(`-${typed}`) : -1;
  return part < 0 ? -1 : part + 1;
}

/** A name fits if it begins with the typed letters, or one of its parts does. */
export function suggest(before: string, names: Declared[], isAsked = false): Suggestions {
  if (before.length - before.lastIndexOf("\n") > LONGEST_LINE) return { typed: "", list: [] };
  const outline = outlineOf(before);
  const { line, heads, inside } = outline;
  // A section's name may be two words.
  const isSection = heads.length === 0 && !line.startsWith("stop when ");
  const typed = isSection ? line : (WORD_AT_END.exec(line)?.[0] ?? "");
  const hasBegun = typed || isAfterDot(line) || (inside === "quotes" && line.endsWith('"'));
  if (!hasBegun && !isAsked) return { typed, list: [] };

  const rank = ({ term, at }: Suggestion) => (term.name === typed ? 0 : at === 0 ? 1 : 2);
  const list = termsAt(outline, names)
    .map((term) => ({ term, at: indexIn(typed.toLowerCase(), term.name.toLowerCase()) }))
    .filter(({ at }) => at >= 0)
    .sort((a, b) => rank(a) - rank(b));
  const isFinished = list.length === 1 && list[0]?.term.name === typed;
  return { typed, list: isFinished && !isAsked ? [] : list };
}

/**
 * Whether the word before the caret can stand as it is. The engine learns of a name only once it has read the
 * text, so any word that the code has elsewhere counts too.
 */
export function isWholeWord(before: string, after: string, { typed, list }: Suggestions): boolean {
  if (list.some(({ term }) => term.name === typed)) return true;
  const elsewhere = withoutComments(`${before.slice(0, before.length - typed.length)} ${after}`);
  return elsewhere.match(EVERY_WORD)?.includes(typed) ?? false;
}
