// The notes that explain a word or a line: on hover, on a tap, and by keys.
import { forEachDiagnostic } from "@codemirror/lint";
import { Prec, StateEffect, StateField, type EditorState, type Extension } from "@codemirror/state";
import {
  closeHoverTooltips,
  EditorView,
  getTooltip,
  hoverTooltip,
  keymap,
  showTooltip,
  tooltips,
  type Tooltip,
} from "@codemirror/view";
import { Note, type NoteProps } from "../components/note";
import type { Declared } from "../engine/protocol";
import { t } from "../i18n";
import { placeOf, reader } from "../manual/reader";
import { mount } from "./mount";
import { explanationsAt, PACE_PLACES, setExplanations } from "./paces";
import { wordAt } from "./words";

const CROSSING_MS = 300;
const SCREEN_MARGIN = 8;

/** A passing note goes when the mouse moves on. */
type Stay = "passing" | "kept";

interface Shown {
  tooltip: Tooltip;
  stay: Stay;
}

const setNote = StateEffect.define<Shown | null>();

const shownNote = StateField.define<Shown | null>({
  create: () => null,
  update(shown, { effects, docChanged, selection }) {
    for (const effect of effects) if (effect.is(setNote)) return effect.value;
    const isStale = docChanged || selection || effects.some((effect) => effect.is(setExplanations));
    return isStale ? null : shown;
  },
  provide: (field) => showTooltip.from(field, (shown) => shown?.tooltip ?? null),
});

function tooltipSpace() {
  const { clientWidth, clientHeight } = document.documentElement;
  return { left: SCREEN_MARGIN, right: clientWidth - SCREEN_MARGIN, top: 0, bottom: clientHeight };
}

function tooltipOf(pos: number, note: NoteProps): Tooltip {
  const create = (view: EditorView) => {
    const mounted = mount(Note(note));
    // A phone has no Escape.
    mounted.dom.addEventListener("click", () => hideNote(view));
    return mounted;
  };
  // A line's note lies under it, so that the head of its block stays in sight.
  return { pos, above: !note.explanations?.length, create };
}

function show(view: EditorView, tooltip: Tooltip, stay: Stay): true {
  view.dispatch({ effects: [setNote.of({ tooltip, stay }), closeHoverTooltips] });
  return true;
}

/** It never claims the event, so that an Escape also does whatever else it does. */
function hideNote(view: EditorView): false {
  if (view.state.field(shownNote)) view.dispatch({ effects: setNote.of(null) });
  return false;
}

export function showPaceNote(view: EditorView, pos: number, stay: Stay): boolean {
  const { number: line, from } = view.state.doc.lineAt(pos);
  const explanations = explanationsAt(view.state, line);
  const isShown = stay === "passing" && view.state.field(shownNote)?.tooltip.pos === from;
  if (explanations.length === 0 || isShown) return false;
  return show(view, tooltipOf(from, { line, explanations }), stay);
}

/** The mouse has time to cross from a sign to its note. */
export function letNotePass(view: EditorView): false {
  const shown = view.state.field(shownNote);
  const hideIfLeft = () => {
    if (!view.dom.isConnected || view.state.field(shownNote) !== shown) return;
    if (view.dom.querySelector(".note:hover, .paces .cm-gutterElement:hover"))
      setTimeout(hideIfLeft, CROSSING_MS);
    else hideNote(view);
  };
  if (shown?.stay === "passing") setTimeout(hideIfLeft, CROSSING_MS);
  return false;
}

function messagesAt(state: EditorState, pos: number): string[] {
  const messages: string[] = [];
  forEachDiagnostic(state, ({ message }, from, to) => from <= pos && pos <= to && messages.push(message));
  return messages;
}

export function notes(names: () => Declared[]): Extension {
  const onHover = hoverTooltip(
    ({ state }, pos, side) => {
      if (state.field(shownNote)?.stay === "kept") return null;
      const word = wordAt(state, pos, names());
      if (!word || (pos === word.from && side < 0) || (pos === word.to && side > 0)) return null;
      return { ...tooltipOf(word.from, { term: word.term }), end: word.to };
    },
    { hideOnChange: true },
  );

  // A finger cannot hover. The mistake is in the note too, since a phone's keyboard hides their list.
  const showOnTap = (event: MouseEvent, view: EditorView) => {
    if (!(event instanceof PointerEvent) || event.pointerType === "mouse") return;
    const pos = view.posAtCoords(event);
    if (pos === null) return;
    const word = wordAt(view.state, pos, names());
    const messages = messagesAt(view.state, pos);
    if (word || messages.length > 0)
      show(view, tooltipOf(word?.from ?? pos, { term: word?.term, messages }), "kept");
  };

  const showAtCaret = (view: EditorView) => {
    const { state } = view;
    const { head } = state.selection.main;
    const line = state.doc.lineAt(head).number;
    const word = wordAt(state, head, names());
    const explanations = explanationsAt(state, line);
    const messages = messagesAt(state, head);
    if (!word && explanations.length + messages.length === 0) messages.push(t("noteNothing"));
    const tooltip = tooltipOf(word?.from ?? head, { term: word?.term, line, explanations, messages });
    show(view, tooltip, "kept");
    view.dispatch({ effects: EditorView.announce.of(getTooltip(view, tooltip)?.dom.innerText ?? "") });
    return true;
  };

  const openManual = ({ state }: EditorView) => {
    const { head } = state.selection.main;
    const term = wordAt(state, head, names())?.term;
    const pace = explanationsAt(state, state.doc.lineAt(head).number).at(-1)?.pace;
    reader.open(term?.entries?.[0] ? placeOf(term.name, term.entries[0]) : pace && PACE_PLACES[pace]);
    return true;
  };

  return [
    shownNote,
    onHover,
    tooltips({ tooltipSpace }),
    EditorView.domEventHandlers({ click: showOnTap, blur: (_, view) => hideNote(view) }),
    Prec.high(
      keymap.of([
        { key: "Mod-i", run: showAtCaret },
        { key: "F1", run: openManual },
        { key: "Escape", run: hideNote },
      ]),
    ),
  ];
}
