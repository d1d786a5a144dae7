// The editor, kept in step with the lab's draft and the engine's diagnostics.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentService, syntaxHighlighting } from "@codemirror/language";
import { nextDiagnostic, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, Prec, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { difference } from "../edits/difference";
import type { Diagnostic, Explanation } from "../engine/protocol";
import { language, t } from "../i18n";
import { lab } from "../state/lab";
import { completion } from "./completion";
import { margin, marginClicks } from "./margin";
import { notes } from "./notes";
import { setExplanations } from "./paces";
import { petsLanguage, petsStyle } from "./pets";
import { rangeOf, type Place } from "./places";

/** For how long after Escape a Tab leaves the editor. */
const LEAVING_MS = 10_000;

const indentAfterColon = indentService.of((context, position) => {
  const above = context.lineAt(position, -1);
  return context.lineIndent(above.from, -1) + (/^[^#]*:\s*$/.test(above.text) ? context.unit : 0);
});

function compileNow(): boolean {
  lab.compile();
  return true;
}

// CodeMirror does this itself only if Escape has nothing else to do, such as clearing the selection.
const tabLeavesAfterEscape = Prec.highest(
  EditorView.domEventHandlers({
    keydown: ({ key }, view) => {
      if (key === "Escape") view.setTabFocusMode(LEAVING_MS);
    },
  }),
);

// Dictation and a phone's clipboard key insert several lines as if they were typed. CodeMirror would read the
// whole text back from the page, and lose a line break where the lines out of sight begin.
const insertLinesWhole = EditorView.domEventHandlers({
  beforeinput: ({ inputType, data, cancelable }, view) => {
    if (inputType !== "insertText" || !cancelable || !data?.includes("\n") || data === "\n") return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: "input.paste", scrollIntoView: true });
    return true;
  },
});

const namesOfModel = () => lab.marks.names.value;

function wording() {
  return [
    EditorView.contentAttributes.of({ "aria-label": t("code") }),
    EditorState.phrases.of({ Completions: t("completions") }),
  ];
}

function editing(): Extension {
  return [
    petsLanguage,
    syntaxHighlighting(petsStyle),
    indentAfterColon,
    tabLeavesAfterEscape,
    insertLinesWhole,
    lineNumbers({ domEventHandlers: marginClicks }),
    margin,
    completion(namesOfModel),
    notes(namesOfModel),
    highlightActiveLine(),
    bracketMatching(),
    history(),
    EditorView.lineWrapping,
    keymap.of([
      { key: "Mod-Enter", run: compileNow },
      { key: "Mod-s", run: compileNow },
      ...defaultKeymap,
      ...historyKeymap,
      ...searchKeymap,
      indentWithTab,
      { key: "F8", run: nextDiagnostic },
    ]),
  ];
}

export class Editor {
  private readonly view: EditorView;
  private readonly stops: (() => void)[];

  constructor(parent: HTMLElement) {
    const words = new Compartment();
    this.view = new EditorView({
      parent,
      doc: lab.draft.text.value,
      extensions: [
        editing(),
        words.of(wording()),
        EditorView.updateListener.of(({ docChanged, state, view }) => {
          lab.draft.hasCaret = view.hasFocus;
          if (docChanged) lab.type(state.doc.toString());
        }),
      ],
    });
    this.stops = [
      lab.draft.text.subscribe((text) => this.show(text)),
      lab.marks.all.subscribe((diagnostics) => this.underline(diagnostics)),
      lab.marks.explanations.subscribe((explanations) => this.explain(explanations)),
      language.subscribe(() => this.view.dispatch({ effects: words.reconfigure(wording()) })),
      this.keepCaretInView(),
      () => (lab.draft.hasCaret = false),
    ];
  }

  goTo(place: Place): void {
    const { from, to } = rangeOf(this.view.state.doc, place);
    this.view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    this.view.focus();
  }

  destroy(): void {
    this.stops.forEach((stop) => stop());
    this.view.destroy();
  }

  // Only what differs is replaced, so that the caret and the scroll stay where they were.
  private show(text: string): void {
    const shown = this.view.state.doc.toString();
    if (shown !== text) this.view.dispatch({ changes: difference(shown, text) });
  }

  // The list of mistakes takes its room from the foot of the editor.
  private keepCaretInView(): () => void {
    const { view } = this;
    let lastHeight = 0;
    const observer = new ResizeObserver(() => {
      const { top, height } = view.scrollDOM.getBoundingClientRect();
      const { head } = view.state.selection.main;
      const caret = view.hasFocus ? view.coordsAtPos(head) : null;
      const wasInView = caret && caret.bottom > top && caret.top < top + lastHeight;
      if (wasInView) view.dispatch({ effects: EditorView.scrollIntoView(head) });
      lastHeight = height;
    });
    observer.observe(view.scrollDOM);
    return () => observer.disconnect();
  }

  private explain(explanations: Explanation[]): void {
    this.view.dispatch({ effects: setExplanations.of(lab.marks.isBehind ? [] : explanations) });
  }

  private underline(diagnostics: Diagnostic[]): void {
    const marks = diagnostics.map((diagnostic) => ({
      ...rangeOf(this.view.state.doc, diagnostic),
      severity: diagnostic.isWarning ? ("warning" as const) : ("error" as const),
      message: [diagnostic.message, diagnostic.hint].filter(Boolean).join("\n"),
    }));
    this.view.dispatch(setDiagnostics(this.view.state, marks));
  }
}
