import { Text } from "@codemirror/state";
import { expect, test } from "vitest";
import { rangeOf } from "../src/editor/places";
import { runCommand } from "../src/exports/command";
import { monitorsAsCsv } from "../src/exports/csv";
import { readNumber, writeNumber } from "../src/numbers";
import { History } from "../src/state/history";

test("a long history keeps its start and all that is recent", () => {
  const history = new History(8);
  for (let tick = 0; tick < 9; tick++) history.add([tick], 1);
  expect(history.columns[0]).toEqual([0, 4, 5, 6, 7, 8]);
  expect(history.hasGaps).toBe(true);
});

test("the CSV has booleans and missing values as the command writes them", () => {
  const monitors = [
    { type: "boolean", columns: ["done"] },
    { type: "vector", columns: ["at.x", "at.y"] },
  ];
  expect(monitorsAsCsv(monitors, [[0], [1], [NaN], [0.1]])).toBe("tick,done,at.x,at.y\n0,true,,0.1\n");
});

test("a file's name stays one word in the command", () => {
  const replay = {
    target: "-it's $(x).pet",
    model: { params: [] },
    params: {},
    maps: [{ field: "wall", path: "$HOME; a.png" }],
    seed: 3,
    ticks: 0,
    changes: [],
  };
  expect(runCommand(replay)).toBe(
    `shoal run './-it'\\''s $(x).pet' --seed 3 --steps 0 --map 'wall=$HOME; a.png'`,
  );
});

const REPLAY = {
  target: "m.pet",
  model: {
    params: [
      { name: "a", value: 1 },
      { name: "b", value: 2 },
      { name: "constructor", value: 3 },
    ],
  },
  params: { a: 1, b: 5 },
  maps: [],
  seed: 3,
  ticks: 4,
};

test("the command has the params of the start, and each change up to its last row, in order", () => {
  const changes = [
    { tick: 0, name: "a", value: -2 },
    { tick: 4, x: 1.5, y: -1 },
    { tick: 4, name: "b", value: 2 },
    { tick: 5, x: 0, y: 0 },
  ];
  expect(runCommand({ ...REPLAY, changes })).toBe(
    "shoal run m.pet --seed 3 --steps 4 --set b=5 --change 0:a=-2 --brush 4:1.5,-1 --change 4:b=2",
  );
});

test("there is no command that a shell would refuse for its length", () => {
  expect(runCommand({ ...REPLAY, changes: Array(10_001).fill({ tick: 1, x: 0, y: 0 }) })).toBeNull();
});

test.each([
  ["0,5", "en", { value: 0.5 }],
  ["0.5", "de", { value: 0.5 }],
  [" −1,25e2 ", "fr", { value: -125 }],
  ["0,125", "en", { value: 0.125 }],
  ["1,500", "de", { value: 1.5 }],
  ["1.500", "en", { value: 1.5 }],
  ["200\u202f000", "fr", { value: 200_000 }],
  ["１。５", "zh", { value: 1.5 }],
  ["1,500", "en", { fault: "twoMeanings" }],
  ["1.500", "de", { fault: "twoMeanings" }],
  ...["", "1 2", "1,2,3", "1.000,5", "0x10", "Infinity", "1e999"].map((text) => [
    text,
    "en",
    { fault: "notNumber" },
  ]),
])("%s on the %s page", (text, language, reading) => {
  expect(readNumber(text, language)).toEqual(reading);
});

test("a number reads back as it is written", () => {
  for (const language of ["en", "de", "es", "fr", "pt", "ru", "zh"]) {
    for (const value of [1.125, -1500, 1e-7, 1.5e21])
      expect(readNumber(writeNumber(value, language), language)).toEqual({ value });
  }
});

test("an underline allows for characters of two units", () => {
  const place = { line: 2, column: 3, length: 2, message: "", hint: "" };
  expect(rangeOf(Text.of(["a", "𝑥 bc"]), place)).toEqual({ from: 5, to: 7 });
});

test("the oldest rows of a long run stay as dense as the other old ones", () => {
  const history = new History(100);
  for (let tick = 0; tick < 5000; tick++) history.add([tick], 1);
  const ticks = history.columns[0];
  expect(ticks.length).toBeLessThanOrEqual(100);
  expect(ticks.slice(0, 19)).toEqual(Array.from({ length: 19 }, (_, n) => 256 * n));
});
