import { Text } from "@codemirror/state";
import { expect, test } from "vitest";
import { rangeOf } from "../src/editor/places";
import { monitorsAsCsv, runCommand } from "../src/exports";
import { rebased, unshelved } from "../src/state/drafts";
import { History } from "../src/state/history";

test("a tick's later row replaces its earlier one", () => {
  const history = new History();
  history.add([0, 10, 1, 11], 2);
  history.add([1, 12, 2, 13], 2);
  expect(history.columns[1]).toEqual([10, 12, 13]);
});

test("a long history keeps its start and all that is recent", () => {
  const history = new History(8);
  for (let tick = 0; tick < 9; tick++) history.add([tick], 1);
  expect(history.columns[0]).toEqual([0, 2, 4, 5, 6, 7, 8]);
});

test("an edit survives any number of new originals", () => {
  const draft = rebased(rebased({ original: "a", source: "mine", shelved: null }, "b"), "c");
  expect(draft.source).toBe("c");
  expect(unshelved(draft)).toEqual({ original: "c", source: "mine", shelved: null });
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
    seed: 3,
    ticks: 0,
    clicks: [],
  };
  expect(runCommand(replay)).toBe(`shoal run './-it'\\''s $(x).pet' --seed 3`);
});

test("an underline allows for characters of two units", () => {
  const place = { line: 2, column: 3, length: 2, message: "", hint: "" };
  expect(rangeOf(Text.of(["a", "𝑥 bc"]), place)).toEqual({ from: 5, to: 7 });
});
