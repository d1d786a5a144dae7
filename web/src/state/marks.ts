// What the engine has to say about the text in the editor, and never about some other text.
import { computed, signal, type ReadonlySignal } from "@preact/signals";
import type { Code, Diagnostic, Problem } from "../engine/protocol";
import type { Run } from "./run";

export class Marks {
  /** Why the last text that was sent did not compile. A reset of the last good model leaves it standing. */
  readonly mistake = signal<Problem | null>(null);
  private readonly warnings = signal<Diagnostic[]>([]);
  private asked = { run: -1, source: "" };

  /** The run's error, if its places are those of the editor's text. */
  readonly runError = computed(() =>
    this.run.beginning.value?.code.source === this.text.value ? this.run.error.value : null,
  );

  readonly all = computed(() => [
    ...(this.mistake.value?.diagnostics ?? []),
    ...(this.runError.value?.diagnostics ?? []),
    ...this.warnings.value,
  ]);

  constructor(
    private readonly text: ReadonlySignal<string>,
    private readonly run: Run,
  ) {}

  /** Whether the editor's text has yet to be sent to the compiler. */
  get isBehind(): boolean {
    return this.asked.source !== this.text.value;
  }

  ask(run: number): void {
    this.asked = { run, source: this.text.value };
  }

  accept(run: number, code: Code): void {
    this.answer(run, null, code.warnings);
  }

  answer(run: number, mistake: Problem | null, warnings: Diagnostic[] = []): void {
    if (run !== this.asked.run || this.isBehind) return;
    this.mistake.value = mistake;
    this.warnings.value = warnings;
  }

  clear(): void {
    this.mistake.value = null;
    this.warnings.value = [];
  }
}
