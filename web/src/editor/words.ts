// Which term the word at a place in the text is.
import type { EditorState, Text } from "@codemirror/state";
import type { Declared } from "../engine/protocol";
import { outlineOf } from "./outline";
import { LONGEST_LINE } from "./suggestions";
import { hasNote, termFor, type Term } from "./terms";
import { NAME } from "./vocabulary";

const WORD = new RegExp(`^step (?:together|staged)|^stop when|${NAME}`, "gu");

/** The engine's number is of the text that it last read, so a line that has moved since is given none. */
function withPresentLine(term: Term, text: Text): Term {
  const { declared } = term;
  if (!declared) return term;
  const isThere = declared.line <= text.lines && text.line(declared.line).text.includes(declared.text);
  return isThere ? term : { ...term, declared: { ...declared, line: 0 } };
}

/** Undefined if there is nothing to say of it. */
export function wordAt(state: EditorState, pos: number, names: Declared[]) {
  const line = state.doc.lineAt(pos);
  if (line.length > LONGEST_LINE) return undefined;
  const column = pos - line.from;
  const found = [...line.text.matchAll(WORD)].find(({ index, 0: word }) => column <= index + word.length);
  if (!found || column < found.index) return undefined;
  const from = line.from + found.index;
  const to = from + found[0].length;
  const term = termFor(found[0], outlineOf(state.sliceDoc(0, to)), names);
  return term && hasNote(term) ? { from, to, term: withPresentLine(term, state.doc) } : undefined;
}
