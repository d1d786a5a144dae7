// What the build makes of docs/. It is data and not HTML, so the page never parses markup.

/** A place in the manual. */
export interface Address {
  page: string;
  /** A heading's, as GitHub makes it; or empty, for the top of the page. */
  anchor: string;
}

export interface Element {
  tag: string;
  children: Piece[];
  /** Of a link. */
  to?: Address;
  /** Of a block of code. */
  language?: string;
}

export type Piece = string | Element;

/** A heading, and all that comes before the next. */
export interface Section {
  anchor: string;
  title: string;
  level: number;
  /** The heading is the first of them. */
  blocks: Element[];
}

export interface Page {
  name: string;
  title: string;
  sections: Section[];
}

/** What a row of a table, or a sentence, says of a word. */
export interface Entry extends Address {
  /** The ways to write it and its kin, such as `forward(distance)`. A sentence has none. */
  forms: string[];
  /** With code between backticks. */
  text: string;
  /** The title of its section. */
  topic: string;
}

export interface Reference {
  builtins: string[];
  /** A section's or a key's name has its colon, and a built-in field's has its family, as in `pets.x`. */
  entries: Record<string, Entry[]>;
}

/** What a search may point at. */
export const PASSAGE_TAGS = ["tr", "p", "li", "pre"];
const INLINE_TAGS = ["a", "code", "em", "strong"];

/** `quote` stands on each side of inline code. */
export function textOf(piece: Piece, quote = ""): string {
  if (typeof piece === "string") return piece;
  const text = piece.children.map((child) => textOf(child, quote)).join("");
  if (piece.tag === "code") return quote + text + quote;
  return INLINE_TAGS.includes(piece.tag) ? text : `${text} `;
}

/** Those with one of the tags, at any depth, in the order of reading. */
export function elementsIn(pieces: Piece[], ...tags: string[]): Element[] {
  return pieces.flatMap((piece) => {
    if (typeof piece === "string") return [];
    return tags.includes(piece.tag) ? [piece] : elementsIn(piece.children, ...tags);
  });
}

/** The word that a form is about: `forward` for `forward(distance)`, and `random` for `n random`. */
export function subjectOf(form: string): string {
  return /^(?:n )?(step \w+:|stop when|[a-z][\w-]*(?::(?!=))?)/.exec(form)?.[1] ?? "";
}

export const quotedIn = (text: string): string[] => text.split("`").filter((_, n) => n % 2 === 1);

/** The first way to write the word that the entry has. */
export function formOf(word: string, { forms, text }: Entry): string | undefined {
  return [...forms, ...quotedIn(text)].find((code) => subjectOf(code) === word);
}
