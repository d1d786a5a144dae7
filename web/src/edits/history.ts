// Every edit that the user has made, shared by all tabs. docs/lab-formats.md describes what is stored.
// Each edit has a key to itself, and only the tab that began it writes there, so no tab can undo another.
import { computed } from "@preact/signals";
import { freshId, Records, timeIn } from "../state/records";
import type { Fields } from "../state/storage";

/** Shoal 0.1.0's drafts, which have no number, count as version 1. */
export const FORMAT_VERSION = 2;

export interface Edit {
  id: string;
  /** As `keyOf` gives it. */
  model: string;
  source: string;
  /** In milliseconds since 1970, or 0 if it is from Shoal 0.1.0. */
  savedAt: number;
}

export function newEdit(model: string, source: string, savedAt = Date.now()): Edit {
  return { id: freshId(), model, source, savedAt };
}

function parse(id: string, { model, source, savedAt }: Fields): Edit | null {
  if (typeof model !== "string" || typeof source !== "string") return null;
  return { id, model, source, savedAt: timeIn(savedAt) };
}

export class EditHistory extends Records<Edit> {
  readonly newestFirst = computed(() => [...this.items.value].sort((a, b) => b.savedAt - a.savedAt));

  constructor() {
    super({ prefix: "edit.", version: FORMAT_VERSION, parse });
  }

  deleteAllOf(model: string): void {
    for (const edit of this.items.value) if (edit.model === model) this.delete(edit.id);
  }
}
