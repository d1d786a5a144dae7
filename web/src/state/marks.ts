// The engine's mistakes, warnings and explanations for the text in the editor. Those for an older text are dropped.
import { batch, computed, signal, type ReadonlySignal } from "@preact/signals";
import type { Code, Declared, Problem } from "../engine/protocol";
import type { Run } from "./run";

export class Marks {
  /** Why the last text that was sent did not compile. A reset of the last good model leaves it standing. */
  readonly mistake = signal<Problem | null>(null);
  /** Those of the last text that the engine has read, even if it had mistakes. They have no marks to go stale. */
  readonly names = signal<Declared[]>([]);
  /** The last text that was sent, if it compiled. */
  private readonly code = signal<Code | null>(null);
  private asked = { run: -1, source: "" };

  /** The run's error, if its places are those of the editor's text. */
  readonly runError = computed(() =>
    this.run.code?.source === this.text.value ? this.run.error.value : null,
  );

  readonly all = computed(() => [
    ...(this.mistake.value?.diagnostics ?? []),
    ...(this.runError.value?.diagnostics ?? []),
    ...(this.code.value?.warnings ?? []),
  ]);

  /** Each answer gives a new list, so that marks which an edit has removed come back when it is undone. */
  readonly explanations = computed(() => [...(this.code.value?.explanations ?? [])]);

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
    this.hear(run, { ...code }, null);
  }

  reject(run: number, mistake: Problem): void {
    this.hear(run, null, mistake);
  }

  clear(): void {
    batch(() => {
      this.names.value = [];
      this.mistake.value = null;
      this.code.value = null;
    });
  }

  private hear(run: number, code: Code | null, mistake: Problem | null): void {
    if (run !== this.asked.run) return;
    this.names.value = code?.names ?? mistake?.names ?? this.names.value;
    if (this.isBehind) return;
    batch(() => {
      this.mistake.value = mistake;
      this.code.value = code;
    });
  }
}
