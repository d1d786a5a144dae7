// Every edit that the user has made, shared by all tabs. docs/lab.md describes what is stored.
// Each edit has a key to itself, and only the tab that began it writes there, so no tab can undo another.
import { computed, signal } from "@preact/signals";
import { forget, namesUnder, recall, remember } from "../state/storage";

/** Shoal 0.1.0's drafts, which have no number, count as version 1. */
export const FORMAT_VERSION = 2;
export const EDIT_PREFIX = "edit.";

export interface Edit {
  id: string;
  /** As `keyOf` gives it. */
  model: string;
  source: string;
  /** In milliseconds since 1970, or 0 if it is from Shoal 0.1.0. */
  savedAt: number;
}

export function newEdit(model: string, source: string, savedAt = Date.now()): Edit {
  return { id: crypto.getRandomValues(new Uint32Array(2)).join("-"), model, source, savedAt };
}

// What is damaged, or from a later version, is left alone.
function read(id: string): Edit | null {
  const { version, model, source, savedAt } = recall<Record<string, unknown>>(EDIT_PREFIX + id) ?? {};
  if (version !== FORMAT_VERSION || typeof model !== "string" || typeof source !== "string") return null;
  return { id, model, source, savedAt: typeof savedAt === "number" ? savedAt : 0 };
}

export class EditHistory {
  private readonly edits = signal(namesUnder(EDIT_PREFIX).flatMap((id) => read(id) ?? []));
  /** Those that the browser would not store. They last only as long as this page. */
  private readonly unstored = signal<string[]>([]);

  readonly newestFirst = computed(() => [...this.edits.value].sort((a, b) => b.savedAt - a.savedAt));
  readonly isSafe = computed(() => this.unstored.value.length === 0);

  /** Says whether the browser has stored it. */
  save(edit: Edit): boolean {
    const { id, ...fields } = edit;
    const isStored = remember(EDIT_PREFIX + id, { version: FORMAT_VERSION, ...fields });
    this.place(id, edit);
    if (!isStored) this.unstored.value = [...this.unstored.value, id];
    return isStored;
  }

  /** Only ever at the user's word. */
  delete(id: string): void {
    forget(EDIT_PREFIX + id);
    this.place(id, null);
    const waiting = this.edits.value.filter((edit) => this.unstored.value.includes(edit.id));
    for (const edit of waiting) this.save(edit);
  }

  /** After another tab has changed it. */
  reread(id: string): void {
    this.place(id, read(id));
  }

  private place(id: string, edit: Edit | null): void {
    const others = this.edits.value.filter((other) => other.id !== id);
    this.edits.value = edit ? [edit, ...others] : others;
    this.unstored.value = this.unstored.value.filter((other) => other !== id);
  }
}
