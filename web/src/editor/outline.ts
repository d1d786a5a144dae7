// A light reading of the text before the caret, by its indentation. The engine's compiler has the real rules.

export interface Outline {
  /** The caret's line as far as the caret, without its indent. */
  line: string;
  /** The same, after the earlier lines that it continues. */
  statement: string;
  /** The lines that it stands under, from its section's inwards. */
  heads: Head[];
  /** What the caret is in. */
  inside: "code" | "comment" | "quotes";
}

export interface Head {
  text: string;
  /** The lines directly under it, as far as the next head or the caret. */
  earlier: string[];
}

const COMMENT_OR_QUOTES = /"""[^]*?(?:"""|$)|"[^"\n]*"?|#.*/g;

const isComment = (found: string) => found.startsWith("#") || found.startsWith('"""');
const indentOf = (line: string) => line.search(/\S|$/);

export function withoutComments(text: string): string {
  return text.replace(COMMENT_OR_QUOTES, (found) => (isComment(found) ? found.replace(/.+/g, "") : found));
}

function insideAtEnd(text: string): Outline["inside"] {
  const last = [...text.matchAll(COMMENT_OR_QUOTES)].at(-1);
  if (!last || last.index + last[0].length < text.length) return "code";
  if (/^(?:"""[^]*"""|"[^"]*")$/.test(last[0])) return "code";
  return isComment(last[0]) ? "comment" : "quotes";
}

export function outlineOf(before: string): Outline {
  const lines = withoutComments(before).split("\n");
  const own = lines.pop() ?? "";
  const line = own.trimStart();
  const heads: Head[] = [];
  let statement = line;
  let indent = indentOf(own);
  let earlier: string[] = [];
  for (const above of lines.reverse()) {
    const text = above.trim();
    if (indent === 0) break;
    if (!text || indentOf(above) > indent) continue;
    if (indentOf(above) === indent) {
      earlier.push(text);
      continue;
    }
    indent = indentOf(above);
    if (text.endsWith(":") || indent === 0) heads.unshift({ text, earlier: earlier.reverse() });
    // A deeper line that follows no colon is the rest of a long line.
    else if (heads[0]) heads[0].text = [text, ...earlier.reverse(), heads[0].text].join(" ");
    else statement = [text, ...earlier.reverse(), statement].join(" ");
    earlier = [];
  }
  return { line, statement, heads, inside: insideAtEnd(before) };
}
