// What the page reads back from the browser's storage.
import { expectLoad, SHIPPED, startAfresh } from "./page";

import fc from "fast-check";
import { expect, vi } from "vitest";
import { tellingLine } from "../../src/edits/difference";
import { migrateDrafts } from "../../src/edits/migration";
import { entryOf, isShipped } from "../../src/library/entries";
import { Library } from "../../src/library/library";
import { storedPictures } from "../../src/library/pictures";
import { lab } from "../../src/state/lab";
import { namesUnder } from "../../src/state/storage";
import { database } from "../fake-database";
import { useStorage } from "../fake-storage";
import { damagedJson, damagedValue, junk, params, seed, text } from "./inputs";

const model = fc.constantFrom("shipped:boids", "typed:boids", "own:a");
const time = fc.nat();

const ownModel = damagedJson({
  version: fc.constant(1),
  name: text,
  source: text,
  createdAt: time,
  isDeleted: fc.boolean(),
});
const edit = damagedJson({ version: fc.constant(2), model, source: text, savedAt: time });
const bookmark = damagedJson({ version: fc.constant(2), original: text, source: text });
const oldDraft = damagedJson({ original: text, source: text, shelved: text });
const setup = damagedJson({ version: fc.constant(1), model, seed, values: params, defaults: params });
const map = damagedValue({ field: text, name: text, bytes: fc.nat(9).map((size) => new ArrayBuffer(size)) });
const maps = damagedValue({ version: fc.constant(1), maps: fc.array(map, { maxLength: 2 }) });
const picture = damagedValue({ version: fc.constant(1), picture: text });

const someOf = <T>(fields: Record<string, fc.Arbitrary<T>>) => fc.record(fields, { requiredKeys: [] });

const stored = fc.record({
  localStorage: someOf({
    "shoal.model.a": ownModel,
    "shoal.model.": ownModel,
    "shoal.edit.a": edit,
    "shoal.edit.b": edit,
    "shoal.bookmark.shipped:boids": bookmark,
    "shoal.draft.boids": oldDraft,
  }),
  sessionStorage: someOf({ "shoal.setup": setup, "shoal.bookmark.typed:boids": bookmark }),
  indexedDB: someOf({ "maps.shipped:boids": maps, "maps.own:a": maps, "picture.own:a": picture }),
});

async function opensEveryModel(): Promise<void> {
  const { library, draft } = lab;
  for (const id of namesUnder("model.")) library.reread(id);
  for (const id of namesUnder("edit.")) draft.history.reread(id);
  migrateDrafts(draft.history);

  const own = library.newestFirst.value.map(entryOf);
  expect(own.filter(isShipped)).toEqual([]);
  for (const entry of [...own, SHIPPED]) {
    lab.open(entry);
    await expectLoad();
    for (const { bytes } of lab.maps.kept.value) expect(bytes).toBeInstanceOf(ArrayBuffer);
    for (const { source, savedAt } of draft.edits.value) {
      expect(new Date(savedAt).getTime()).not.toBeNaN();
      expect(tellingLine(draft.original.value, source, "")).toBeTypeOf("string");
    }
  }
  expect((await storedPictures.get("own:a"))?.picture ?? "").toBeTypeOf("string");

  const added = library.add("New", "text");
  expect(new Library().find(added.id)).toEqual(added);
}

const preference = fc
  .oneof(junk, fc.constantFrom("light", "dark", true, false))
  .map((one) => JSON.stringify(one));

export const STORED = {
  "stored models, edits, params and maps are damaged": fc.asyncProperty(stored, async (items) => {
    await startAfresh();
    useStorage(items);
    for (const [key, value] of Object.entries(items.indexedDB)) database.set(key, value);
    await opensEveryModel();
  }),
  "stored preferences are damaged": fc.asyncProperty(
    someOf({ "shoal.theme": preference, "shoal.trace": preference }),
    async (localStorage) => {
      useStorage({ localStorage });
      // They are read as their module loads.
      vi.resetModules();
      const { theme, showTrace } = await import("../../src/state/preferences");
      expect(["light", "dark"]).toContain(theme.value);
      expect(showTrace.value).toBeTypeOf("boolean");
    },
  ),
};
