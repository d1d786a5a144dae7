// The user's edits. One that a newer original replaces is put on a shelf, and never thrown away.
import { recall, remember } from "./storage";

export interface Draft {
  original: string;
  source: string;
  shelved: string | null;
}

/** The same draft over another original, which is also how an edit is reverted. */
export function rebased(draft: Draft, original: string): Draft {
  const isEdited = draft.source !== draft.original && draft.source !== original;
  return { original, source: original, shelved: isEdited ? draft.source : draft.shelved };
}

/** Swaps the shelved edit for the present one. */
export function unshelved(draft: Draft): Draft {
  const isEdited = draft.source !== draft.original;
  return { ...draft, source: draft.shelved ?? draft.source, shelved: isEdited ? draft.source : null };
}

// Each tab also keeps its own copy, so that two tabs on one model do not undo each other.
export function loadDraft(key: string, original: string): Draft {
  const draft = recall<Draft>(`draft.${key}`, "sessionStorage") ?? recall<Draft>(`draft.${key}`);
  if (!draft) return { original, source: original, shelved: null };
  return draft.original === original ? draft : rebased(draft, original);
}

export function saveDraft(key: string, draft: Draft): boolean {
  const places = (["sessionStorage", "localStorage"] as const).map((area) =>
    remember(`draft.${key}`, draft, area),
  );
  return places.includes(true);
}
