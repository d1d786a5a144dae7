import { readFileSync } from "node:fs";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Draft } from "../src/edits/draft";
import { EditHistory } from "../src/edits/history";
import { migrateDrafts } from "../src/edits/migration";
import { room, useStorage } from "./fake-storage";

const FILE = { name: "mine", path: "mine.pet", realPath: "/tmp/models/mine.pet" };
const answering = (value: number) => `monitors:\n  answer: number = ${value}\n`;
const sample = (version: number) =>
  JSON.parse(readFileSync(`../tests/samples/lab-edits-${version}.json`, "utf8"));

function openPage(original: string, entry: object = FILE): Draft {
  const draft = new Draft(new EditHistory(), () => expect.unreachable());
  migrateDrafts(draft.history);
  draft.open({ name: "", ...entry }, original);
  return draft;
}

const kept = (draft: Draft) => draft.edits.value.map(({ source }) => source).sort();

beforeEach(() => useStorage({}));
afterEach(() => vi.useRealTimers());

test.each([1, 2])("what format %i stored opens whole, time and again", (version) => {
  useStorage(sample(version));
  for (let visit = 0; visit < 2; visit++) {
    const draft = openPage(answering(1));
    expect(draft.text.value).toBe(answering(22));
    expect(kept(draft)).toEqual([21, 22, 23].map(answering));
    expect(openPage("a newer Life", { name: "life" }).text.value).toBe(answering(31));
  }
  expect(Object.keys(localStorage).filter((key) => key.includes("draft"))).toEqual([]);
});

test("an old draft of a file that has other text is offered, but not opened", () => {
  useStorage(sample(1));
  const draft = openPage("other");
  expect(draft.text.value).toBe("other");
  expect(kept(draft)).toHaveLength(3);
  expect(kept(openPage(answering(1), { path: "yours.pet", realPath: "/yours.pet" }))).toEqual([]);
});

test("old drafts stay where they are while there is no room to carry them over", () => {
  useStorage(sample(1));
  room.characters = 0;
  expect(kept(openPage(answering(1)))).toHaveLength(3);
  expect({ ...localStorage }).toEqual(sample(1).localStorage);
});

test("what is damaged, or from a later version, is left alone", () => {
  const later = JSON.stringify({ version: 3, model: `file:${FILE.realPath}`, source: "later" });
  const items = {
    "shoal.edit.a": "{",
    "shoal.edit.b": "7",
    "shoal.edit.c": later,
    "shoal.draft.mine.pet": "[]",
  };
  useStorage({ localStorage: items });
  expect(kept(openPage("original"))).toEqual([]);
  expect({ ...localStorage }).toEqual(items);
});

test("typing makes one entry, until it is old or much is wiped out", () => {
  vi.useFakeTimers();
  const draft = openPage("original");
  for (const text of ["original 1", "original 12", "", "x"]) draft.type(text);
  vi.advanceTimersByTime(11 * 60_000);
  draft.type("xy");
  expect(kept(openPage("original"))).toEqual(["original 12", "x", "xy"]);
});

test("typing that is all taken back leaves nothing", () => {
  const draft = openPage("original");
  for (const text of ["original 1", "original"]) draft.type(text);
  expect(kept(openPage("original"))).toEqual([]);
});

test("a text from another tab is kept, though that tab has typed on", () => {
  const first = openPage("original");
  first.type("original 1");
  const second = openPage("original");
  first.type("original 12");
  second.history.reread(first.edits.value[0].id);
  second.followFile("saved");
  expect(kept(openPage("saved"))).toEqual(["original 1", "original 12"]);
});

test("a file that is saved back as it was does not reopen the edit that it replaced", () => {
  const draft = openPage("original");
  draft.type("original 1");
  for (const text of ["saved", "original"]) draft.followFile(text);
  expect(openPage("original").text.value).toBe("original");
});

test("an edit that cannot be stored is said to be unsafe, and lasts as long as the page", () => {
  const draft = openPage("original");
  draft.type("old");
  room.characters = 0;
  draft.type("new");
  draft.followFile("saved");
  expect([draft.history.isSafe.value, draft.lastEdit.value?.source]).toEqual([false, "new"]);
  room.characters = Infinity;
  draft.deleteEdit({ source: "old" });
  expect(draft.history.isSafe.value).toBe(true);
  expect(kept(openPage("saved"))).toEqual(["new"]);
});
