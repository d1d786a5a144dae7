// What is read back from the browser may be anything.
import { database } from "./fake-database";

import { beforeEach, expect, test } from "vitest";
import { EditHistory } from "../src/edits/history";
import { Library } from "../src/library/library";
import { storedPictures } from "../src/library/pictures";
import { storedMaps } from "../src/maps/maps";
import { Setup } from "../src/state/setup";
import { rememberedSignal } from "../src/state/storage";
import { useStorage } from "./fake-storage";

beforeEach(() => useStorage({}));

test.each(['{"toString":1}', "1e999", "1e300", '"soon"'])(
  "a text whose time is %s is kept, as the oldest",
  (time) => {
    localStorage.setItem("shoal.model.a", `{"version":1,"name":"Ants","source":"","createdAt":${time}}`);
    localStorage.setItem("shoal.edit.a", `{"version":2,"model":"own:a","source":"","savedAt":${time}}`);
    expect(new Library().kept.value).toMatchObject([{ name: "Ants", createdAt: 0 }]);
    expect(new EditHistory().newestFirst.value).toMatchObject([{ savedAt: 0 }]);
  },
);

test("a model with no id is left alone, since it would pass for a shipped one", () => {
  localStorage.setItem("shoal.model.", '{"version":1,"name":"boids","source":""}');
  expect(new Library().kept.value).toEqual([]);
});

test.each([{}, { seed: "7" }, { values: [] }, { values: { a: null } }, { defaults: 1 }])(
  "a tab's seed and params go on only if they are whole: %j",
  (wrong) => {
    const whole = { version: 1, model: "m", seed: 7, values: { a: 2 }, defaults: { a: 1 } };
    sessionStorage.setItem("shoal.setup", JSON.stringify({ ...whole, ...wrong }));
    const setup = new Setup();
    setup.open("m", {});
    expect(setup.start.params).toEqual(Object.keys(wrong).length === 0 ? { a: 2 } : {});
  },
);

test.each([
  ["true", true],
  ['"yes"', false],
  ["{}", false],
])("a switch that was stored as %s is %s", (stored, value) => {
  localStorage.setItem("shoal.trace", stored);
  expect(rememberedSignal("trace", [false, true]).value).toBe(value);
});

test("a damaged map or picture is left out, and a new one can take its place", async () => {
  const map = { field: "height", name: "hills.csv", bytes: new ArrayBuffer(1) };
  database.set("maps.m", { version: 1, maps: [null, { ...map, bytes: "1,2" }, map] });
  database.set("picture.m", { version: 1, picture: {} });
  expect(await storedMaps.get("m")).toEqual({ maps: [map] });
  expect(await storedPictures.get("m")).toBeUndefined();
  database.set("maps.m", { version: 1, maps: 7 });
  await storedMaps.update("m", (old) => ({ maps: [...(old?.maps ?? []), map] }));
  expect(await storedMaps.get("m")).toEqual({ maps: [map] });
});
