// Carries over what Shoal 0.1.0 stored: for each model, the text in the editor and one replaced edit.
import { fieldsOf, forget, namesUnder, recall, type Area } from "../state/storage";
import { AREAS, saveBookmark } from "./bookmarks";
import { newEdit, type EditHistory } from "./history";
import { TYPED } from "./keys";

const PREFIX = "draft.";

function migrateDraft(name: string, area: Area, history: EditHistory): void {
  const { original, source, shelved } = fieldsOf(recall(PREFIX + name, area));
  if (typeof original !== "string" || typeof source !== "string") return;
  const model = TYPED + name;
  const keep = (text: string) => {
    const known = history.newestFirst.value.find((edit) => edit.model === model && edit.source === text);
    return history.save(known ?? newEdit(model, text, 0));
  };
  const stored = [
    typeof shelved !== "string" || keep(shelved),
    source === original || keep(source),
    saveBookmark(model, { original, source }, [area]),
  ];
  // In a browser with no room, the draft stays, and is carried over afresh each time.
  if (!stored.includes(false)) forget(PREFIX + name, area);
}

export function migrateDrafts(history: EditHistory): void {
  for (const area of AREAS) {
    for (const name of namesUnder(PREFIX, area)) migrateDraft(name, area, history);
  }
}
