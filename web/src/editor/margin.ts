// The margin that says how each block runs.
import { RangeSet, type Extension } from "@codemirror/state";
import { gutter, GutterMarker, type BlockInfo, type EditorView } from "@codemirror/view";
import { h } from "preact";
import { PaceSign } from "../components/note";
import { mount } from "./mount";
import { letNotePass, showPaceNote } from "./notes";
import { paces, signsIn, type Sign } from "./paces";

class SignMarker extends GutterMarker {
  constructor(private readonly sign: Sign) {
    super();
  }

  override eq(other: SignMarker): boolean {
    return other.sign === this.sign;
  }

  override toDOM(): HTMLElement {
    return mount(h(PaceSign, { sign: this.sign })).dom;
  }
}

function markers({ state }: EditorView): RangeSet<GutterMarker> {
  const ranges = [...signsIn(state)].map(([line, sign]) =>
    new SignMarker(sign).range(state.doc.line(line).from),
  );
  return RangeSet.of(ranges, true);
}

/** The line numbers take these too, since a sign alone is small for a finger. */
export const marginClicks = {
  click: (view: EditorView, { from }: BlockInfo) => showPaceNote(view, from, "kept"),
};

export const margin: Extension = [
  paces,
  gutter({
    class: "paces",
    markers,
    domEventHandlers: {
      ...marginClicks,
      mouseover: (view, { from }) => showPaceNote(view, from, "passing"),
      mouseout: letNotePass,
    },
  }),
];
