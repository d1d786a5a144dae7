import { expect, test } from "vitest";
import { isMapName, likeliestField } from "../src/maps/files";
import { Maps } from "../src/maps/maps";

// There is no IndexedDB here, as in a browser that refuses to store anything.
async function openMaps() {
  const sent: string[] = [];
  const channel = {
    send: ({ type, field }) => sent.push(`${type} ${field}`),
    sendMap: ({ name }) => sent.push(name),
  };
  const maps = new Maps(channel, () => sent.push("restart"));
  await maps.open("shipped:fire");
  const add = (name: string, field = "height") => maps.add({ field, name, bytes: new ArrayBuffer(1) });
  const answer = (refusal: string | null = null) => maps.hear({ field: "height", refusal, warnings: [] });
  return { maps, sent, add, answer };
}

test("a refused map leaves the field's map and the run alone", async () => {
  const { maps, sent, add, answer } = await openMaps();
  const answers = Promise.all([add("good.csv"), add("bad.csv")]);
  answer();
  answer("ragged");
  expect((await answers).map(({ refusal }) => refusal)).toEqual([null, "ragged"]);
  expect(maps.kept.value).toMatchObject([{ name: "good.csv", isUnstored: true }]);
  expect(sent).toEqual(["good.csv", "bad.csv", "restart"]);
});

test("a new connection gets the maps, and the one that was on its way", async () => {
  const { maps, sent, add, answer } = await openMaps();
  void add("kept.csv");
  answer();
  void add("late.csv", "soil");
  sent.length = 0;
  maps.brief();
  expect(sent).toEqual(["kept.csv", "late.csv"]);
});

test("a map that is answered after another model has opened is not that one's", async () => {
  const { maps, add, answer } = await openMaps();
  void add("late.csv");
  await maps.open("shipped:life");
  answer();
  expect(maps.kept.value).toEqual([]);
});

test.each([
  ["Soil_depth 2020.ASC", "soil-depth"],
  ["walls.png", "wall"],
  ["valley.csv", "height"],
  ["swallow.png", "soil"],
])("%s is likeliest to fill %s", (name, field) => {
  const fields = ["height", "soil", "soil-depth", "wall"];
  expect(isMapName(name)).toBe(true);
  expect(likeliestField(name, fields, [{ field: "height", name: "valley.csv" }])).toBe(field);
});
