// Finds what the docs say of each word of Pets, so that the editor's help is written only there.
import { BUILTIN_FIELDS, KEYS, WORDS } from "../src/editor/vocabulary";
import { quotedIn, subjectOf, type Entry, type Page, type Reference } from "../src/manual/content";
import { passagesOf, subjectsOf } from "./passages";

/** These repeat some of the others at more length. */
const DETAILED_PAGES = ["links", "terrain", "lists"];
/** Where several explain a word, the earlier page is heard first. */
const REFERENCE_PAGES = ["builtins", "language", "interface", ...DETAILED_PAGES];
/** The pages that have the built-in fields of links and of zones. */
const FIELD_PAGES: Record<string, string> = { links: "links", zones: "terrain" };

const rowsAbout = (word: string, passages: Entry[]) =>
  passages.filter((entry) => entry.forms.length > 0 && subjectsOf(entry).includes(word));

/** For a word with no row of its own, such as `report`. */
function bestMention(word: string, passages: Entry[]): Entry | undefined {
  const hasWord = (code: string) =>
    code
      .replace(/\(.*?\)/g, "")
      .split(/[^\w-]+/)
      .includes(word);
  const isAbout = (code: string) => subjectOf(code) === word;
  // The built-ins' page mentions the language's words only in passing.
  const others = passages.filter(({ page }) => page !== "builtins");
  return (
    passages.find((entry) => subjectsOf(entry).includes(word)) ??
    others.find(({ text }) => quotedIn(text).some(isAbout)) ??
    others.find(({ forms }) => forms.some(hasWord)) ??
    passages.find(({ text }) => quotedIn(text).some(hasWord))
  );
}

function entriesFor(word: string, passages: Entry[]): Entry[] {
  const rows = rowsAbout(word, passages);
  const isNoRepeat = ({ page }: Entry) => page === rows[0]?.page || !DETAILED_PAGES.includes(page);
  if (rows.length > 0) return rows.filter(isNoRepeat);
  const mention = bestMention(word, passages);
  return mention ? [mention] : [];
}

/** Pets and patches both have a `position`, so a field's row is the one that has only its family's fields. */
function fieldEntries(passages: Entry[]): [string, Entry[]][] {
  return Object.entries(BUILTIN_FIELDS).flatMap(([family, fields]) => {
    const rows = passages.filter(
      ({ page, forms }) =>
        page === (FIELD_PAGES[family] ?? "language") && forms.every((form) => fields.includes(form)),
    );
    return fields.map((field): [string, Entry[]] => [`${family}.${field}`, rowsAbout(field, rows)]);
  });
}

export function referenceOf(pages: Page[]): Reference {
  const inOrder = REFERENCE_PAGES.flatMap((name) => pages.filter((page) => page.name === name));
  const all = inOrder.flatMap(passagesOf);
  const builtins = [...new Set(all.filter(({ page }) => page === "builtins").flatMap(subjectsOf))];
  const passages = all.filter(({ isIndex }) => !isIndex);
  const words = [...builtins, ...WORDS, ...KEYS].map((word) => [word, entriesFor(word, passages)]);
  return { builtins, entries: Object.fromEntries([...words, ...fieldEntries(passages)]) };
}
