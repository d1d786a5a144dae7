// The list of completions, and its keys.
import {
  acceptCompletion,
  autocompletion,
  completionKeymap,
  insertCompletionText,
  pickedCompletion,
  selectedCompletion,
  selectedCompletionIndex,
  startCompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { Prec, StateEffect, StateField, type Extension } from "@codemirror/state";
import { keymap, type EditorView } from "@codemirror/view";
import { kindOf, Note } from "../components/note";
import type { Declared } from "../engine/protocol";
import { formOf } from "../manual/content";
import { placeOf, reader } from "../manual/reader";
import { mount } from "./mount";
import { isWholeWord, suggest, type Suggestion } from "./suggestions";
import { hasNote, type Term } from "./terms";

/** A key that has its value on the same line is followed by a space. */
const TAKES_A_VALUE = /^(?!actions:|patches:).*:$/;

function detailOf(term: Term): string {
  const form = term.entries?.[0] && formOf(term.name, term.entries[0]);
  if (!form) return kindOf(term);
  return form.startsWith(term.name) ? form.slice(term.name.length) : "";
}

function insert(view: EditorView, completion: Completion, term: Term, from: number, to: number): void {
  const line = view.state.doc.lineAt(from);
  const isKey = from > line.from && !term.declared && TAKES_A_VALUE.test(term.name);
  const hasColon = view.state.sliceDoc(to, to + 1) === ":";
  let text = term.name;
  if (hasColon) text = text.replace(/:$/, "");
  else if (isKey) text += " ";
  view.dispatch({
    ...insertCompletionText(view.state, text, from, to),
    annotations: pickedCompletion.of(completion),
  });
}

interface Option extends Completion {
  term?: Term;
}

function optionOf({ term }: Suggestion): Option {
  return {
    term,
    label: term.name,
    detail: detailOf(term),
    type: term.declared || term.local ? "own" : "builtin",
    info: hasNote(term) ? () => mount(Note({ term })) : undefined,
    apply: (view, completion, from, to) => insert(view, completion, term, from, to),
  };
}

const ask = StateEffect.define();

/** CodeMirror calls a list explicit for as long as one types on, which would keep it open past a colon. */
const hasTypedSinceAsking = StateField.define({
  create: () => true,
  update: (hasTyped, { docChanged, effects }) =>
    docChanged || (hasTyped && !effects.some((one) => one.is(ask))),
});

function askForList(view: EditorView): boolean {
  view.dispatch({ effects: ask.of(null) });
  return startCompletion(view);
}

function openManual({ state }: EditorView): boolean {
  const { term }: Partial<Option> = selectedCompletion(state) ?? {};
  if (!term?.entries?.[0]) return false;
  reader.open(placeOf(term.name, term.entries[0]));
  return true;
}

export function completion(names: () => Declared[]): Extension {
  const source = ({ state, pos, explicit }: CompletionContext): CompletionResult | null => {
    const isAsked = explicit && !state.field(hasTypedSinceAsking);
    const isInsideWord = /[\p{L}\p{N}]/u.test(state.sliceDoc(pos, pos + 1));
    if (isInsideWord && !isAsked) return null;
    const { typed, list } = suggest(state.sliceDoc(0, pos), names(), isAsked);
    if (list.length === 0) return null;
    const places = new Map(list.map(({ term, at }) => [term.name, [at, at + typed.length]]));
    return {
      from: pos - typed.length,
      options: list.map(optionOf),
      filter: false,
      getMatch: ({ label }) => places.get(label) ?? [],
      // An open list keeps up with each key, so a quick Tab never finds it out of date.
      update: (_result, _from, _to, context) => source(context),
    };
  };

  // Enter is for a new line, unless the word is unfinished or the user has moved down the list.
  const acceptIfWanted = (view: EditorView) => {
    const selected = selectedCompletionIndex(view.state);
    if (selected === null) return false;
    const { head } = view.state.selection.main;
    const before = view.state.sliceDoc(0, head);
    const isWhole = isWholeWord(before, view.state.sliceDoc(head), suggest(before, names(), true));
    return (selected > 0 || !isWhole) && acceptCompletion(view);
  };

  return [
    hasTypedSinceAsking,
    autocompletion({
      override: [source],
      defaultKeymap: false,
      icons: false,
      optionClass: ({ type }) => type ?? "",
    }),
    Prec.highest(
      keymap.of([
        ...completionKeymap
          .filter(({ key }) => key !== "Enter")
          .map((binding) => (binding.run === startCompletion ? { ...binding, run: askForList } : binding)),
        { key: "Enter", run: acceptIfWanted },
        { key: "Tab", run: acceptCompletion },
        { key: "F1", run: openManual },
      ]),
    ),
  ];
}
