// The editor, kept in step with the lab's draft and the engine's diagnostics.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentService } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { effect } from "@preact/signals";
import type { Diagnostic } from "../engine/protocol";
import { lab } from "../state/lab";
import { petsColors, petsLanguage } from "./pets";
import { rangeOf } from "./places";

const indentAfterColon = indentService.of((context, position) => {
  const above = context.lineAt(position, -1);
  return context.lineIndent(above.from, -1) + (/^[^#]*:\s*$/.test(above.text) ? context.unit : 0);
});

function compileNow(): boolean {
  lab.compile();
  return true;
}

export class Editor {
  private readonly view: EditorView;
  private readonly stops: (() => void)[];

  constructor(parent: HTMLElement, label: string) {
    this.view = new EditorView({
      parent,
      doc: lab.draft.value.source,
      extensions: [
        [petsLanguage, petsColors, indentAfterColon],
        [lineNumbers(), highlightActiveLine(), bracketMatching(), history(), EditorView.lineWrapping],
        keymap.of(["Mod-Enter", "Mod-s"].map((key) => ({ key, run: compileNow }))),
        keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, indentWithTab]),
        EditorView.contentAttributes.of({ "aria-label": label }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (docChanged) lab.edit({ ...lab.draft.peek(), source: state.doc.toString() });
        }),
      ],
    });
    this.stops = [
      effect(() => this.show(lab.draft.value.source)),
      effect(() => this.underline(lab.problem.value?.diagnostics ?? [])),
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

  private show(source: string): void {
    const { doc } = this.view.state;
    if (doc.toString() !== source)
      this.view.dispatch({ changes: { from: 0, to: doc.length, insert: source } });
  }

  private underline(diagnostics: Diagnostic[]): void {
    const marks = diagnostics.map((diagnostic) => ({
      ...rangeOf(this.view.state.doc, diagnostic),
      severity: "error" as const,
      message: [diagnostic.message, diagnostic.hint].filter(Boolean).join("\n"),
    }));
    this.view.dispatch(setDiagnostics(this.view.state, marks));
  }
}
