// Which text a model opens with. A bookmark may be overwritten, since its text is in the history too.
// A tab that has changed the text keeps a bookmark of its own, and any other follows the latest change.
import { fieldsOf, forget, namesUnder, recall, remember, type Area } from "../state/storage";
import { FORMAT_VERSION } from "./history";
import { keyOf, mayName, type Named } from "./keys";

const PREFIX = "bookmark.";
export const AREAS: Area[] = ["sessionStorage", "localStorage"];

export interface Bookmark {
  /** The model's own text at the time. */
  original: string;
  source: string;
}

function read(model: string, area: Area): Bookmark | null {
  const { version, original, source } = fieldsOf(recall(PREFIX + model, area));
  const isWhole = version === FORMAT_VERSION && typeof original === "string" && typeof source === "string";
  return isWhole ? { original, source } : null;
}

const modelsIn = (area: Area, entry: Named) =>
  namesUnder(PREFIX, area).filter((model) => mayName(model, entry));

export function saveBookmark(model: string, bookmark: Bookmark, areas = AREAS): boolean {
  const stored = areas.map((area) =>
    remember(PREFIX + model, { version: FORMAT_VERSION, ...bookmark }, area),
  );
  return !stored.includes(false);
}

export function bookmarkedText(entry: Named, original: string): string {
  for (const area of AREAS) {
    const exact = read(keyOf(entry), area);
    const candidates = exact ? [exact] : modelsIn(area, entry).map((model) => read(model, area));
    // An edit gives way to a file that has been saved since, but not to a new version of a shipped model.
    const found = candidates.find(
      (bookmark) => bookmark && (!entry.realPath || bookmark.original === original),
    );
    if (found) return found.source === found.original ? original : found.source;
  }
  return original;
}

export function dropBookmarksTo(entry: Named, source: string): void {
  for (const area of AREAS) {
    const models = modelsIn(area, entry).filter((model) => read(model, area)?.source === source);
    for (const model of models) forget(PREFIX + model, area);
  }
}
