// The editor, kept in step with the lab's draft and the engine's diagnostics.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentService } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Prec } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { difference } from "../edits/difference";
import type { Diagnostic } from "../engine/protocol";
import { lab } from "../state/lab";
import { petsColors, petsLanguage } from "./pets";
import { rangeOf } from "./places";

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

export class Editor {
  private readonly view: EditorView;
  private readonly stops: (() => void)[];

  constructor(parent: HTMLElement, label: string) {
    this.view = new EditorView({
      parent,
      doc: lab.draft.text.value,
      extensions: [
        [petsLanguage, petsColors, indentAfterColon, tabLeavesAfterEscape],
        [lineNumbers(), highlightActiveLine(), bracketMatching(), history(), EditorView.lineWrapping],
        keymap.of(["Mod-Enter", "Mod-s"].map((key) => ({ key, run: compileNow }))),
        keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, indentWithTab]),
        EditorView.contentAttributes.of({ "aria-label": label }),
        EditorView.updateListener.of(({ docChanged, state, view }) => {
          lab.draft.hasCaret = view.hasFocus;
          if (docChanged) lab.type(state.doc.toString());
        }),
      ],
    });
    this.stops = [
      lab.draft.text.subscribe((text) => this.show(text)),
      lab.marks.all.subscribe((diagnostics) => this.underline(diagnostics)),
      this.keepCaretInView(),
      () => (lab.draft.hasCaret = false),
    ];
  }

  goTo(diagnostic: Diagnostic): void {
    const { from, to } = rangeOf(this.view.state.doc, diagnostic);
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

  private underline(diagnostics: Diagnostic[]): void {
    const marks = diagnostics.map((diagnostic) => ({
      ...rangeOf(this.view.state.doc, diagnostic),
      severity: diagnostic.isWarning ? ("warning" as const) : ("error" as const),
      message: [diagnostic.message, diagnostic.hint].filter(Boolean).join("\n"),
    }));
    this.view.dispatch(setDiagnostics(this.view.state, marks));
  }
}
