// Finds the manual's sections that have some words.
import MiniSearch from "minisearch";
import { elementsIn, PASSAGE_TAGS, textOf, type Element, type Page } from "./content";
import type { Place } from "./reader";

const MOST_HITS = 20;
const EXCERPT_LENGTH = 170;
const LEAD_IN = 50;

export interface Hit {
  place: Place;
  title: string;
  pageTitle: string;
  /** The found word, and what stands on each side of it. */
  excerpt: [before: string, word: string, after: string];
}

const wordsIn = (text: string) => text.match(/[\p{L}\p{N}]+(?:-[\p{L}\p{N}]+)*/gu) ?? [];
/** `in-radius` is found by `radius` too. */
const withParts = (word: string) => (word.includes("-") ? [word, ...word.split("-")] : [word]);

/** The first row, item or paragraph that has the most of the terms, and the longest of them in it. */
function passageWith(terms: string[], passages: string[]) {
  const patterns = [...terms]
    .sort((a, b) => b.length - a.length)
    .map((term) => new RegExp(String.raw`(?<![\p{L}\p{N}])${term}(?![\p{L}\p{N}])`, "iu"));
  const [best] = passages
    .map((text, number) => ({
      text,
      number,
      found: patterns.map((pattern) => pattern.exec(text)).filter((found) => found),
    }))
    .sort((a, b) => b.found.length - a.found.length);
  const found = best?.found[0];
  return { text: best?.text ?? "", number: best?.number, at: found?.index ?? 0, word: found?.[0] ?? "" };
}

function lineOf(passage: Element): string {
  const parts = passage.tag === "tr" ? passage.children : [passage];
  return parts.map((part) => textOf(part).trim()).join(" · ");
}

function excerptOf({ text, at, word }: ReturnType<typeof passageWith>): Hit["excerpt"] {
  const start = at > LEAD_IN ? text.indexOf(" ", at - LEAD_IN) + 1 : 0;
  const before = (start > 0 ? "… " : "") + text.slice(start, at);
  const rest = text.slice(at + word.length);
  const after =
    rest.length > EXCERPT_LENGTH ? `${rest.slice(0, rest.lastIndexOf(" ", EXCERPT_LENGTH))} …` : rest;
  return [before, word, after];
}

export function searchOf(pages: Page[]): (query: string) => Hit[] {
  const sections = pages.flatMap((page) =>
    page.sections.map((section) => {
      // The first cell of a row names what the row explains.
      const rows = elementsIn(section.blocks, "tr").flatMap(({ children }) => children.slice(0, 1));
      const passages = elementsIn(section.blocks, ...PASSAGE_TAGS);
      return { page, section, rows, passages: passages.map(lineOf) };
    }),
  );
  const index = new MiniSearch({
    fields: ["title", "subjects", "text"],
    tokenize: (text) => wordsIn(text).flatMap(withParts),
    searchOptions: {
      tokenize: wordsIn,
      // Only the last word may be unfinished.
      prefix: (_, n, words) => n === words.length - 1,
      combineWith: "AND",
      boost: { title: 4, subjects: 2 },
    },
  });
  index.addAll(
    sections.map(({ section, rows, passages }, id) => ({
      id,
      title: section.title,
      subjects: rows.map((cell) => textOf(cell)).join(" "),
      text: passages.join(" "),
    })),
  );

  return (query) => {
    const exact = index.search(query);
    // A slip of the finger, or "color" for "colour", still finds something.
    const results = exact.length > 0 ? exact : index.search(query, { fuzzy: 0.25 });
    return results.slice(0, MOST_HITS).flatMap(({ id, terms }) => {
      const found = sections[id];
      if (!found) return [];
      const { page, section, passages } = found;
      const passage = passageWith(terms, passages);
      const place = {
        page: page.name,
        anchor: section.anchor,
        passage: passage.word ? passage.number : undefined,
      };
      return { place, title: section.title, pageTitle: page.title, excerpt: excerptOf(passage) };
    });
  };
}
