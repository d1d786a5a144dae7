import { readFileSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";

const read = (code: string) => JSON.parse(readFileSync(`src/i18n/${code}.json`, "utf8"));
const codes = readdirSync("src/i18n").flatMap((file) => /^(\w+)\.json$/.exec(file)?.[1] ?? []);

function filledKeys(value: unknown, path = ""): string[] {
  if (typeof value === "string") return value.trim() ? [path] : [];
  return Object.entries(value as object).flatMap(([key, inner]) => filledKeys(inner, `${path}.${key}`));
}

function declaredNames(model: string): string[] {
  const sections = readFileSync(`../models/${model}.pet`, "utf8").split(/^(?=\S)/m);
  const shown = sections.filter((section) => /^(params|presets|monitors):/.test(section));
  return shown.flatMap((section) => section.match(/(?<=^ {2})[\w-]+(?=:)/gm) ?? []);
}

test("there are seven languages", () => {
  expect(codes).toEqual(["de", "en", "es", "fr", "pt", "ru", "zh"]);
});

test.each(codes.filter((code) => code !== "en"))("%s misses no key", (code) => {
  const english = read("en");
  // English help comes from the model's own comments.
  for (const words of Object.values<{ names: object; help?: object }>(english.models))
    words.help = words.names;
  expect(filledKeys(read(code)).sort()).toEqual(filledKeys(english).sort());
});

const PARTS = ["editor", "library", "plots", "share", "site", "world"];

test.each(PARTS)("the words of the %s are in every language, with the same places to fill", (part) => {
  const placesIn = (code: string) =>
    Object.entries<string>(read(`${part}/${code}`))
      .filter(([, text]) => text.trim())
      .map(([key, text]) => [key, ...(text.match(/\{\w+\}/g) ?? []).sort()].join())
      .sort();
  for (const code of codes) expect(placesIn(code)).toEqual(placesIn("en"));
});

test("no two parts of the page use one key", () => {
  const keys = [read("en").page, ...PARTS.map((part) => read(`${part}/en`))].flatMap(Object.keys);
  expect(keys.filter((key, n) => keys.indexOf(key) !== n)).toEqual([]);
});

test("a model with words has them for all that it declares", () => {
  for (const [model, { names }] of Object.entries<{ names: object }>(read("en").models)) {
    expect(Object.keys(names)).toEqual(declaredNames(model));
  }
});

const shipped = readdirSync("../models").flatMap((file) => /^(.+)\.pet$/.exec(file)?.[1] ?? []);

// So a change to a model's name or first line cannot leave its translations behind unnoticed.
test.each(shipped)("the English card of %s has the model's own words", (model) => {
  const source = readFileSync(`../models/${model}.pet`, "utf8");
  expect(read("gallery/en")[model]).toEqual({
    title: /^ {2}name: (.*)/m.exec(source)?.[1],
    summary: /^# (.*)/.exec(source)?.[1],
  });
});

test.each(codes.filter((code) => code !== "en"))("every shipped model has a card in %s", (code) => {
  const [cards, english] = [read(`gallery/${code}`), read("gallery/en")];
  const wanted = shipped.flatMap((model) => [`.${model}.title`, `.${model}.summary`]);
  expect(filledKeys(cards).sort()).toEqual(wanted.sort());
  expect(shipped.filter((model) => cards[model].summary === english[model].summary)).toEqual([]);
});
