import { readFileSync } from "node:fs";
import { beforeEach, expect, test } from "vitest";
import { Draft } from "../src/edits/draft";
import { EditHistory } from "../src/edits/history";
import { mayName } from "../src/edits/keys";
import { safeFileName, safeStem } from "../src/file-names";
import { modelSetting, bySubject, entryOf } from "../src/library/entries";
import { Library, type OwnModel } from "../src/library/library";
import { readModel } from "../src/library/model-file";
import { room, useStorage } from "./fake-storage";

function openPage(model: OwnModel) {
  const library = new Library();
  const draft = new Draft(new EditHistory(), (text) => library.write(model.id, model.name, text));
  draft.open(entryOf(model), model.source);
  return { library, draft };
}

const names = (models: OwnModel[]) => models.map(({ name }) => name);
const versions = (draft: Draft) => draft.edits.value.map(({ source }) => source);

beforeEach(() => useStorage({}));

test("what format 1 stored opens whole", () => {
  useStorage(JSON.parse(readFileSync("../tests/samples/lab-models-1.json", "utf8")));
  const { kept, deleted } = new Library();
  expect([names(kept.value), names(deleted.value)]).toEqual([["Hills & dales"], ["First try"]]);
  const { draft } = openPage(kept.value[0]);
  expect(draft.text.value).toContain("= 20 +");
  expect(versions(draft)).toEqual([draft.text.value, draft.text.value.replace("20", "10")]);
});

test("a model that is damaged, or from a later version, is left alone", () => {
  const items = { "shoal.model.a": "{", "shoal.model.b": '{"version":2,"name":"later","source":""}' };
  useStorage({ localStorage: items });
  expect(new Library().newestFirst.value).toEqual([]);
  expect({ ...localStorage }).toEqual(items);
});

test("a name that is taken gets a number, and the newest model is first", () => {
  const library = new Library();
  for (const name of ["Ants", " Ants\n", "Ants"]) library.add(name, "");
  expect(names(new Library().kept.value)).toEqual(["Ants 3", "Ants 2", "Ants"]);
});

test("typing is saved in the model, which has its first text in the history and no original", () => {
  const model = new Library().add("Ants", "first text");
  const { draft } = openPage(model);
  for (const text of ["first text 1", "first text 12"]) draft.type(text);
  expect(new Library().find(model.id)?.source).toBe("first text 12");
  expect(versions(openPage(model).draft)).toEqual(["first text 12", "first text"]);
  expect([draft.isEdited.value, draft.lastEdit.value]).toEqual([false, undefined]);
  draft.restore("first text");
  expect(new Library().find(model.id)?.source).toBe("first text");
});

test("to look at a model, or follow another tab's typing, stores nothing", () => {
  const { draft } = openPage(new Library().add("Ants", "first"));
  const before = { ...localStorage };
  for (const text of ["first 1", "first 12"]) draft.followTab(text);
  draft.open({ name: "boids" }, "shipped");
  expect({ ...localStorage }).toEqual(before);
});

test("typing brings back a model that another tab has deleted for good", () => {
  const model = new Library().add("Ants", "first");
  const { library, draft } = openPage(model);
  new Library().delete(model.id);
  library.reread(model.id);
  draft.type("first 1");
  expect(new Library().kept.value).toMatchObject([{ name: "Ants", source: "first 1" }]);
});

test("in a full storage a model can be deleted, and that makes room for one that was waiting", () => {
  const library = new Library();
  const old = library.add("Old", "a long text");
  room.characters = Object.values(localStorage).join("").length;
  library.add("New", "text");
  library.change(old.id, { isDeleted: true });
  expect([library.isSafe.value, names(new Library().deleted.value)]).toEqual([false, ["Old"]]);
  library.delete(old.id);
  expect([library.isSafe.value, names(new Library().newestFirst.value)]).toEqual([true, ["New"]]);
});

test("an own model shares no edits with a shipped one of the same name", () => {
  const entry = entryOf(new Library().add("boids", ""));
  expect(["shipped:boids", "typed:boids"].filter((key) => mayName(key, entry))).toEqual([]);
});

test("an own model's card and start come from its text", () => {
  const source =
    "# Two\n# lines.\n#\n# More.\nmodel:\n# x\n  ticks-per-second: 2\n  opens-with: big  # y\nstep:\n";
  const entry = entryOf(new Library().add("Ants", source));
  expect(entry).toMatchObject({ summary: "Two lines.", ticksPerSecond: 2 });
  expect(modelSetting(source, "opens-with")).toBe("big");
  expect(modelSetting("params:\n  opens-with: number = 1\n", "opens-with")).toBeUndefined();
});

test("subjects keep their order, and unknown ones come last", () => {
  const groups = bySubject(["", "patterns", "art", "flocking"].map((subject) => ({ subject })));
  expect(groups.map(({ subject, entries }) => `${subject} ${entries.length}`)).toEqual([
    "flocking 1",
    "patterns 1",
    "other 2",
  ]);
});

test.each([
  ["wolf-sheep", "wolf-sheep"],
  ["../../etc/pass wd", "etc-pass-wd"],
  ["--it's $(x) <b>", "it-s-x-b"],
  ["Мои 鸟 e\u0301", "Мои-鸟-é"],
  ["a\u202egnp.", "agnp"],
  ["NUL", "NUL_"],
  ["🐑\ufe0f", "model"],
  ["鸟".repeat(80), "鸟".repeat(40)],
])("the name %s makes a file's name that a download leaves alone", (name, stem) => {
  expect(safeStem(name)).toBe(stem);
  expect(safeFileName(`${stem}-3fa9c2.pet`)).toBe(`${stem}-3fa9c2.pet`);
});

const TEXT = "# Die Schafe und die Wölfe sind in der Weide, und sie essen das Gras\nstep:\n";
const WINDOWS = TEXT.replaceAll("\n", "\r\n");
const read = (bytes: Buffer | string) => readModel(new Blob([bytes]));

test.each([
  ["UTF-8", Buffer.from(TEXT)],
  ["UTF-8 with a mark and CRLF", Buffer.from(`\ufeff${WINDOWS}`)],
  ["UTF-16LE", Buffer.from(`\ufeff${WINDOWS}`, "utf16le")],
  ["UTF-16BE", Buffer.from(`\ufeff${WINDOWS}`, "utf16le").swap16()],
  ["UTF-16 with no mark", Buffer.from(TEXT, "utf16le")],
])("a model in %s is read as it was written", async (_, bytes) => {
  expect(await read(bytes)).toEqual({ source: TEXT });
});

test("a text in UTF-8 is never taken for another encoding that it looks like", async () => {
  const likeIso2022 = "# \x1b$B\n";
  expect(await read(likeIso2022)).toEqual({ source: likeIso2022 });
});

test("a code page is read too, and said to be a guess", async () => {
  expect(await read(Buffer.from(WINDOWS, "latin1"))).toEqual({
    source: TEXT,
    guessedEncoding: "windows-1252",
  });
  for (const source of ["", "step:\n"]) expect(await read(source)).toEqual({ source });
});

test("what is no text, or is over 1 MiB of it, is refused", async () => {
  expect(await read(readFileSync("../docs/lab.png").subarray(0, 5000))).toEqual({ fault: "notText" });
  expect(await read(Buffer.alloc(5 << 20))).toEqual({ fault: "modelTooLarge" });
  expect(await read("#".repeat((1 << 20) + 1))).toEqual({ fault: "modelTooLarge" });
});
