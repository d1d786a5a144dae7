// Which pages of docs/ the lab's manual has.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { elementsIn, type Address, type Page } from "../src/manual/content";
import { parsePage } from "./markdown";

/** In the order of the manual's contents. The pages that these link to follow them. */
const FIRST_PAGES = [
  "tutorial",
  "netlogo",
  "language",
  "builtins",
  "interface",
  "lists",
  "links",
  "terrain",
  "lab",
  "site",
  "commands",
  "files",
];

export function linksIn({ sections }: Page): Address[] {
  return sections.flatMap(({ blocks }) => elementsIn(blocks, "a")).flatMap(({ to }) => to ?? []);
}

export function readPages(folder: string): Page[] {
  const names = new Set(FIRST_PAGES);
  const pages: Page[] = [];
  // The loop also reaches the names that it adds.
  for (const name of names) {
    const page = parsePage(name, readFileSync(join(folder, `${name}.md`), "utf8"));
    pages.push(page);
    for (const link of linksIn(page)) names.add(link.page);
  }
  return pages;
}
