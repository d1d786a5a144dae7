import { readFileSync } from "node:fs";
import reference from "virtual:reference";
import { expect, test } from "vitest";
import { parsePage } from "../manual/markdown";
import { linksIn, readPages } from "../manual/pages";
import { PACE_PLACES } from "../src/editor/paces";
import { KEYWORDS, WAYS } from "../src/editor/vocabulary";
import { formOf, textOf, type Address } from "../src/manual/content";
import { searchOf } from "../src/manual/search";

const pages = readPages("../docs");

function exists({ page, anchor }: Address): boolean {
  const sections = pages.find(({ name }) => name === page)?.sections ?? [];
  return sections.some((section) => anchor === "" || section.anchor === anchor);
}

test("every link of the manual, and of the margin, leads to a heading in it", () => {
  const links = [...pages.flatMap(linksIn), ...Object.values(PACE_PLACES)];
  expect(links.length).toBeGreaterThan(50);
  expect(links.filter((link) => !exists(link))).toEqual([]);
});

test("a page has no markup, no picture and no link that leaves the manual", () => {
  const markdown =
    "# A `b`\n\n<!-- c -->\n\n[d](https://example.org) [e](../f.py) ![g](h.png) `<i>` [j](#a-b)";
  const page = parsePage("here", markdown);
  expect(linksIn(page)).toEqual([{ page: "here", anchor: "a-b" }]);
  expect(page.sections[0]?.anchor).toBe("a-b");
  expect(page.sections[0]?.blocks.map((block) => textOf(block).trim())).toEqual([
    "A b",
    "d e Picture (docs/h.png): g <i> j",
  ]);
});

// tests/docs holds that page to the engine's list, by this same pattern.
test("every built-in has an entry that shows how to write it", () => {
  const markdown = readFileSync("../docs/builtins.md", "utf8");
  const spans = markdown.split("`").filter((_, n) => n % 2 === 1);
  const named = spans.flatMap((code) => /^[a-z][\w-]*(?=$|[( ])/.exec(code)?.[0] ?? []);
  const parameters = spans.flatMap((code) => /\((.*)\)/.exec(code)?.[1]?.split(", ") ?? []);
  const otherWords = [...KEYWORDS, ...WAYS, ...parameters, "search-radius", "velocity", "direction"];
  expect(named.filter((name) => !reference.builtins.includes(name) && !otherWords.includes(name))).toEqual(
    [],
  );

  const hasForm = (name: string) => reference.entries[name]?.some((entry) => formOf(name, entry));
  expect(reference.builtins.length).toBeGreaterThan(130);
  expect(reference.builtins.filter((name) => !hasForm(name))).toEqual([]);
});

test("every keyword, section, key and built-in field has an entry", () => {
  const words = Object.keys(reference.entries).filter((word) => !reference.builtins.includes(word));
  expect(words).toEqual(expect.arrayContaining(["report", "plots:", "line-to:", "dots", "links.end1"]));
  expect(words.filter((word) => !reference.entries[word]?.[0]?.text)).toEqual([]);
});

test.each([
  ["forward", "builtins", "Moves along the heading"],
  ["align", "builtins", "A unit vector along: the sum"],
  ["diffuse4", "builtins", "As `diffuse(field, rate)`, with"],
  ["connect-ring", "links", "Links each pet to the next"],
  ["link-with", "links", "is the link to that pet"],
  ["thickness:", "interface", "The width"],
  ["in-cone", "language", "Within a/2 degrees"],
])("the entry for %s makes sense alone", (word, page, text) => {
  expect(reference.entries[word]?.[0]).toMatchObject({ page, text: expect.stringContaining(text) });
});

const search = searchOf(pages);

test.each([
  ["voronoi", "terrain#voronoi-neighbours"],
  ["turn-towa", "builtins#moving"],
  ["WHO SEES", "language#who-sees-what"],
  ["vornoi", "terrain#voronoi-neighbours"],
])("a search for %s finds %s first", (query, address) => {
  const place = search(query)[0]?.place;
  expect(`${place?.page}#${place?.anchor}`).toBe(address);
});

test("a search shows the word in its passage, and takes any text", () => {
  expect(search("gini")[0]?.excerpt[1]).toBe("gini");
  for (const query of ["", "(*[\\", "qqqqqq"]) expect(search(query)).toEqual([]);
});
