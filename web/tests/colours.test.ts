import { expect, test } from "vitest";
import { petsLanguage } from "../src/editor/pets";

function wordsStyled(style: string, line: string): string[] {
  const found: string[] = [];
  petsLanguage.parser.parse(line).iterate({
    enter: ({ name, from, to }) => void (name === style && found.push(line.slice(from, to))),
  });
  return found;
}

test.each([
  ["  link eats directed decay 5 between wolves and sheep:", "link directed decay between and"],
  ["  link decay undirected:", "link undirected"],
  ["  zone districts size 10:", "zone size"],
  ["  diffuse(heat, 0.5) over pipes", "diffuse over"],
  ["    die-link", "die-link"],
  ["  let link = decay * size + between - over", "let"],
  ["  zone: number = directed", ""],
])("the keywords of `%s`", (line, keywords) => {
  expect(wordsStyled("keyword", line).join(" ")).toBe(keywords);
});

test("`voronoi` is a query only before a set", () => {
  expect(wordsStyled("macroName", "  n := count voronoi birds")).toEqual(["count", "voronoi"]);
  expect(wordsStyled("macroName", "  n := voronoi + 1")).toEqual([]);
});

test("a view's keys are coloured, but not fields of the same names", () => {
  const source =
    "pets:\n  birds:\n    size: number\nplots:\nview:\n  birds:\n    line-to: mate\n    size: size";
  expect(wordsStyled("propertyName", source)).toEqual(["line-to", "size"]);
  expect(wordsStyled("heading", source)).toEqual(["pets", "plots", "view"]);
});
