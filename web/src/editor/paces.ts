// Where the engine's explanations are in the text, as it is edited.
import { StateEffect, StateField, type ChangeDesc, type EditorState, type Text } from "@codemirror/state";
import type { Explanation } from "../engine/protocol";
import type { Address } from "../manual/content";

/** A line's code, without its indent. */
interface Span {
  from: number;
  to: number;
}

interface Placed {
  explanation: Explanation;
  block: Span;
  cause?: Span;
}

/** They must be of the editor's present text. */
export const setExplanations = StateEffect.define<Explanation[]>();

function place(explanation: Explanation, text: Text): Placed[] {
  const spanOf = (number: number) => {
    const line = text.line(number);
    return { from: line.from + line.text.search(/\S|$/), to: line.to };
  };
  const { line, cause } = explanation;
  if (Math.max(line, cause?.line ?? 0) > text.lines) return [];
  return [{ explanation, block: spanOf(line), cause: cause && spanOf(cause.line) }];
}

/** An explanation moves with its lines, and goes as soon as either of them is changed. */
function follow({ explanation, block, cause }: Placed, changes: ChangeDesc, text: Text): Placed[] {
  const move = ({ from, to }: Span) => ({ from: changes.mapPos(from, 1), to: changes.mapPos(to, -1) });
  const isChanged = (span: Span) => {
    let isCut = false;
    changes.iterChangedRanges((from, to) => (isCut ||= from < span.to && to > span.from));
    const moved = move(span);
    return isCut || text.lineAt(moved.from).text.trim() !== text.sliceString(moved.from, moved.to).trim();
  };
  if (isChanged(block) || (cause && isChanged(cause))) return [];
  return [{ explanation, block: move(block), cause: cause && move(cause) }];
}

export const paces = StateField.define<Placed[]>({
  create: () => [],
  update(placed, { effects, docChanged, changes, newDoc }) {
    for (const effect of effects)
      if (effect.is(setExplanations)) return effect.value.flatMap((one) => place(one, newDoc));
    return docChanged ? placed.flatMap((one) => follow(one, changes, newDoc)) : placed;
  },
});

/** With the numbers that their lines have now. */
function explanationsIn(state: EditorState): Explanation[] {
  const lineOf = ({ from }: Span) => state.doc.lineAt(from).number;
  return state.field(paces).map(({ explanation, block, cause }) => ({
    ...explanation,
    line: lineOf(block),
    cause: cause && explanation.cause && { ...explanation.cause, line: lineOf(cause) },
  }));
}

/** Those of the blocks that begin on the line, and those that it causes. */
export function explanationsAt(state: EditorState, line: number): Explanation[] {
  return explanationsIn(state).filter((one) => one.line === line || one.cause?.line === line);
}

/** What the margin may show, from the least notable to the most. */
export const SIGNS = ["parallel", "serial", "inTurn", "allPairs", "inTurnCause", "allPairsCause"] as const;
export type Sign = (typeof SIGNS)[number];

export function signOf({ pace, cause }: Explanation, line: number): Sign {
  if (cause?.line !== line) return pace;
  return pace === "allPairs" ? "allPairsCause" : "inTurnCause";
}

/** The most notable sign of each line that has any. */
export function signsIn(state: EditorState): Map<number, Sign> {
  const all = explanationsIn(state).flatMap((one) =>
    [one.line, one.cause?.line ?? one.line].map((line) => [line, signOf(one, line)] as const),
  );
  return new Map(all.sort(([, a], [, b]) => SIGNS.indexOf(a) - SIGNS.indexOf(b)));
}

const WHO_SEES_WHAT: Address = { page: "language", anchor: "who-sees-what" };

/** Where the manual explains each. */
export const PACE_PLACES: Record<Explanation["pace"], Address> = {
  parallel: WHO_SEES_WHAT,
  serial: WHO_SEES_WHAT,
  inTurn: WHO_SEES_WHAT,
  allPairs: { page: "performance", anchor: "rules-over-all-pairs" },
};
