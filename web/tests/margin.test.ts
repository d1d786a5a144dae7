import { EditorState, type ChangeSpec } from "@codemirror/state";
import { signal } from "@preact/signals";
import { expect, test } from "vitest";
import { explanationsAt, paces, setExplanations, signsIn } from "../src/editor/paces";
import type { Code, Declared, Explanation, Problem } from "../src/engine/protocol";
import { Marks } from "../src/state/marks";
import { Run } from "../src/state/run";

const TEXT = "step:\n  sheep:\n    graze\n  patches:\n    grow";
const EXPLANATIONS: Explanation[] = [
  { line: 2, pace: "inTurn", lanes: 1, cause: { line: 3, reason: "eats" } },
  { line: 4, pace: "parallel", lanes: 4 },
];

function explained(explanations: Explanation[], changes: ChangeSpec = []): EditorState {
  const state = EditorState.create({ doc: TEXT, extensions: paces });
  return state.update({ effects: setExplanations.of(explanations) }).state.update({ changes }).state;
}

const signsAfter = (changes: ChangeSpec) => Object.fromEntries(signsIn(explained(EXPLANATIONS, changes)));
const endOf = (words: string) => TEXT.indexOf(words) + words.length;

test("marks move with their lines, and their notes name the new numbers", () => {
  expect(signsAfter([])).toEqual({ 2: "inTurn", 3: "inTurnCause", 4: "parallel" });
  const opened = { from: endOf("sheep:"), insert: "\n    roam" };
  expect(signsAfter(opened)).toEqual({ 2: "inTurn", 4: "inTurnCause", 5: "parallel" });
  expect(explanationsAt(explained(EXPLANATIONS, opened), 2)[0]?.cause?.line).toBe(4);
  expect(signsAfter({ from: endOf("step:\n"), insert: "\n" })).toMatchObject({ 3: "inTurn" });
});

test("a mark goes when its line or its cause is changed", () => {
  expect(signsAfter({ from: endOf("graze"), insert: "d" })).toEqual({ 4: "parallel" });
  expect(signsAfter({ from: endOf("gr"), insert: "e" })).toEqual({ 4: "parallel" });
  expect(signsAfter({ from: endOf("sheep:"), to: endOf("graze") })).toEqual({ 3: "parallel" });
  expect(signsAfter({ from: 0, to: TEXT.length, insert: TEXT.toUpperCase() })).toEqual({});
});

test("a line shows its most notable mark, and a line that is not there none", () => {
  const allPairs: Explanation = { line: 2, pace: "allPairs", lanes: 1, cause: { line: 3, reason: "looks" } };
  const state = explained([allPairs, ...EXPLANATIONS, { line: 99, pace: "serial", lanes: 1 }]);
  expect(Object.fromEntries(signsIn(state))).toEqual({ 2: "allPairs", 3: "allPairsCause", 4: "parallel" });
});

const sheep: Declared = { name: "sheep", kind: "breed", owner: "", line: 2, text: "sheep:", help: "" };
const CODE: Code = { source: TEXT, sha256: "", warnings: [], names: [sheep], explanations: EXPLANATIONS };
const MISTAKE: Problem = { kind: "compile", message: "", diagnostics: [], names: [] };

test("explanations are only ever of the editor's text", () => {
  const text = signal(TEXT);
  const marks = new Marks(text, new Run());
  marks.ask(1);
  text.value = "other";
  marks.accept(1, CODE);
  expect(marks.explanations.value).toEqual([]);
  expect(marks.names.value).toEqual([sheep]);

  text.value = TEXT;
  marks.ask(2);
  marks.accept(2, CODE);
  expect(marks.explanations.value).toEqual(EXPLANATIONS);

  text.value = "wrong";
  marks.ask(3);
  marks.reject(3, MISTAKE);
  // A reset starts the last good model again.
  marks.accept(4, CODE);
  expect(marks.explanations.value).toEqual([]);
  expect(marks.names.value).toEqual([]);
});
