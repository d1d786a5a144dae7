import { EditorState } from "@codemirror/state";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { isWholeWord, suggest } from "../src/editor/suggestions";
import { COLOURS, PALETTES, SHAPES } from "../src/editor/vocabulary";
import { wordAt } from "../src/editor/words";
import type { Declared } from "../src/engine/protocol";

function declared(kind: Declared["kind"], text: string, owner = ""): Declared {
  return { name: /[^:(]+/.exec(text)?.[0] ?? "", kind, owner, text, line: 1, help: "" };
}

const NAMES = [
  declared("param", "wolf-gain: number = 20"),
  declared("monitor", "flock: number = count sheep"),
  declared("field", "grass: number", "patches"),
  declared("breed", "sheep:"),
  declared("field", "wool: number", "sheep"),
  declared("action", "graze(gain: number):", "sheep"),
  declared("breed", "wolves:"),
  declared("field", "hunger: number", "wolves"),
  declared("field", "prey: sheep", "wolves"),
  declared("field", "größe: number", "wolves"),
  declared("linkBreed", "knows:"),
  declared("field", "trust: number", "knows"),
  declared("zoneBreed", "farms:"),
  declared("field", "rent: number", "farms"),
];

const offered = (before: string, isAsked = true) =>
  suggest(before, NAMES, isAsked).list.map(({ term }) => term.name);

const WOLVES = "step:\n  wolves:\n    ";

test.each([
  [WOLVES, "hunger"],
  ["step:\n\twolves:\n\t\twhere hunger > 1:\n\t\t\t", "hunger"],
  ["step:\n  3 random sheep where (wool > 1):  # some\n\n    ", "wool"],
  ["setup:\n  create wolves 10:\n    ", "hunger"],
  [`${WOLVES}hatch(sheep):\n      `, "wool"],
  [`${WOLVES}prey:\n      `, "wool"],
  [`${WOLVES}hunger := count sheep in-radius 2 where (`, "wool"],
  [`${WOLVES}hunger := count sheep where not `, "wool"],
  [`${WOLVES}hunger := sum sheep on neighbors8 where (wool > 1) report (2 * (1 + `, "wool"],
  [`${WOLVES}hunger := count sheep where (wool > 1 and\n        `, "wool"],
  [`${WOLVES}hunger := count sheep where (wool > 1) + `, "hunger"],
  [`${WOLVES}hunger := sum each d in 1..3 report (`, "hunger"],
  [`${WOLVES}where (`, "hunger"],
  [`${WOLVES}where any neighbors8 where (`, "grass"],
  [`${WOLVES}let near = sheep in-radius 3\n    hunger := mean near report (`, "wool"],
  [`${WOLVES}links-with(knows):\n      `, "trust"],
  [`${WOLVES}"""\nsheep:\n"""\n    `, "hunger"],
  ["pets:\n  sheep:\n    actions:\n      graze(gain: number):\n        ", "wool"],
  ["monitors:\n  m: number = mean wolves report (", "hunger"],
  ["stop when (any wolves where (", "hunger"],
  ["buttons:\n  cull:\n    sheep:\n      ", "wool"],
  ["step:\n  diffuse(", "grass"],
  [`${WOLVES}uphill(`, "grass"],
  ["step:\n  sheep match ", "wool"],
  ["brush:\n  ", "grass"],
  ["view:\n  wolves:\n    size: ", "hunger"],
])("the current agent's fields come first in %j", (before, first) => {
  expect(offered(before)[0]).toBe(first);
});

test("another breed's fields and actions are not in sight", () => {
  expect(offered(WOLVES)).toEqual(expect.arrayContaining(["heading", "wolf-gain", "forward", "where"]));
  for (const name of ["wool", "graze", "grass", "px"]) expect(offered(WOLVES)).not.toContain(name);
  expect(offered("step:\n  sheep:\n    gra")).toEqual(["graze", "follow-patch-gradient"]);
  expect(offered("step:\n  ")).not.toContain("heading");
});

test.each([
  ["prey.", "wool x y z position heading direction hidden id patch"],
  ["prey.patch.", "grass px py position wall"],
  ["patch-ahead(1).g", "grass"],
  ["hunger := (one-of sheep here).w", "wool"],
  ["zone-at(farms).r", "rent"],
  ["hunger := count sheep where (mine.hu", "hunger"],
  ["let meal = nearest sheep\n    meal.wo", "wool"],
  ["repeat i in 0..wo", "wolf-gain wolves"],
])("after `%s` come only %s", (code, names) => {
  expect(offered(WOLVES + code, false).join(" ")).toBe(names);
});

test("a local is in sight from the line after it to the end of its block", () => {
  const code = `${WOLVES}let qa = 1\n    where qa > 0:\n      var qb = 2\n    repeat qc in 0..3:\n      let qd = `;
  expect(offered(`${code}q`)).toEqual(["qc", "qa", "quantile"]);
  expect(offered(`${code}sum each qe in 1..2 report (q`)).toContain("qe");
  expect(offered(`${code}1\n  sheep:\n    q`)).toEqual(["quantile"]);
});

test("a def's parameters are in sight, and have their types' fields", () => {
  const code = "defs:\n  worth(quarry: sheep, quota: number): number:\n    ";
  expect(offered(`${code}quo`)).toEqual(["quota"]);
  expect(offered(`${code}quarry.`)[0]).toBe("wool");
});

test.each([
  ["pl", "plots:"],
  ["step t", "step together:"],
  ["world:\n  top", "topology:"],
  ["world:\n  topology: to", "torus"],
  ["params:\n  n: number = sl", "slider"],
  ["pets:\n  mice:\n    foe: wo", "wolves"],
  ["plots:\n  p: ", "lines path bars dots"],
  ["plots:\n  p: lines(", "flock"],
  ["view:\n  b", "bar: background:"],
  ["view:\n  sheep:\n    l", "label: line-to:"],
  ["view:\n  knows:\n    ", "color: thickness: size:"],
  ['view:\n  sheep:\n    color: scale("t', "twilight"],
  ['view:\n  sheep:\n    color: if wool > 1 then "#fff" else "or', "orange"],
  ['view:\n  sheep:\n    shape: "c', "circle cross"],
  [`${WOLVES}set-r`, "set-random-position"],
  [`${WOLVES}wolf-`, "wolf-gain"],
  [`${WOLVES}hunger += gain`, "wolf-gain"],
  [`${WOLVES}grö`, "größe"],
])("%j is completed by %s", (before, names) => {
  expect(offered(before).join(" ")).toBe(names);
});

test.each([
  `${WOLVES}# the wo`,
  `${WOLVES}"""\n    the wo`,
  `${WOLVES}show("the wo`,
  'view:\n  sheep:\n    label: "re',
  'view:\n  sheep:\n    color: "#be',
  "model:\n  name: wo",
  `${WOLVES}let wo`,
  "params:\n  wo",
  "buttons:\n  wo",
  `${WOLVES}hunger := 1e`,
  `${WOLVES}hunger := 1.`,
  `${WOLVES}forward`,
  "step:\n  wolves:",
  "step:",
  `${WOLVES}${"a".repeat(100_000)} wo`,
])("nothing is offered in case %#", (before) => {
  expect(offered(before, false)).toEqual([]);
});

test("a word is whole if it is in sight, or elsewhere in the code", () => {
  const isWhole = (word: string, after = "") =>
    isWholeWord(WOLVES + word, after, suggest(WOLVES + word, NAMES));
  expect(isWhole("die")).toBe(true);
  expect(isWhole("forw")).toBe(false);
  expect(isWhole("forw", "\n# forw")).toBe(false);
  expect(isWhole("forw", "\ndefs:\n  forw: number:")).toBe(true);
});

function termAt(code: string) {
  return wordAt(EditorState.create({ doc: code.replace("‸", "") }), code.indexOf("‸"), NAMES)?.term;
}

test.each([
  [`${WOLVES}set-ran‸dom-position`, "moving"],
  [`${WOLVES}prey.dist‸ance-to(self)`, "sensing"],
  ["world:\n  si‸ze: 10, 10", "world"],
  ["step tog‸ether:", "sections"],
  ["step:\n  farms:\n    rent := si‸ze", "zones"],
])("%j is explained under %s", (code, anchor) => {
  expect(termAt(code)?.entries?.[0]?.anchor).toBe(anchor);
});

test("the model's own meaning of a word wins, and a comment has none", () => {
  expect(termAt(`${WOLVES}let turn = 1\n    hunger := tu‸rn`)?.local?.text).toBe("let turn = 1");
  expect(termAt("view:\n  sheep:\n    si‸ze: 1")?.entries?.[0]?.anchor).toBe("view");
  expect(termAt(`${WOLVES}# for‸ward`)).toBeUndefined();
});

test("a declaration's line is given only while it is still there", () => {
  expect(termAt(`wolf-gain: number = 20\n${WOLVES}wolf-g‸ain`)?.declared?.line).toBe(1);
  expect(termAt(`\nwolf-gain: number = 20\n${WOLVES}wolf-g‸ain`)?.declared?.line).toBe(0);
});

test("the colours, palettes and shapes are the engine's", () => {
  const source = readFileSync("../src/base/appearance.cpp", "utf8");
  expect(COLOURS).toEqual(source.match(/(?<=\{")\w+(?=", 0x)/g));
  expect(PALETTES).toEqual([...(source.match(/(?<=\{")\w+(?=", \{0x)/g) ?? []), "category"]);
  expect(source).toContain(`{"${SHAPES.join('", "')}"}`);
});
