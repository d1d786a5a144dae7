// What a user can do with their own models, and how each is undone.
import { bookmarkedText } from "../edits/bookmarks";
import { keyOf, OWN } from "../edits/keys";
import { modelTitle, t } from "../i18n";
import { storedMaps } from "../maps/maps";
import { lab } from "../state/lab";
import { tab } from "../state/preferences";
import { report } from "../state/toasts";
import { entryOf, type LabEntry } from "./entries";
import { tidyName, type OwnModel } from "./library";
import { copyPicture, storedPictures } from "./pictures";
import starter from "./starter.pet?raw";

const { library } = lab;

export function createModel(): void {
  lab.open(entryOf(library.add(t("firstName"), starter)));
  tab.value = "code";
}

export function renameModel({ id, name: before }: OwnModel, typed: string): void {
  const name = tidyName(typed);
  if (!name || name === before) return;
  library.change(id, { name });
  report([t("renamed", { before, name })], () => library.change(id, { name: before }));
}

export function presentText(entry: LabEntry): string {
  if (lab.isOpen(entry)) return lab.draft.text.value;
  return entry.id ? entry.source : bookmarkedText(entry, entry.source);
}

/** The copy has the model's present edit, and its maps. */
export async function duplicateModel(entry: LabEntry): Promise<OwnModel> {
  const copy = library.add(t("copyName", { name: modelTitle(entry) }), presentText(entry));
  report([t("duplicated", { name: copy.name })], () => {
    // Another tab may have worked on it since.
    const isUntouched = library.find(copy.id)?.source === copy.source;
    putAway(copy);
    if (isUntouched) deleteForGood(copy);
  });
  await Promise.all([storedMaps.copy(keyOf(entry), keyOf(copy)), copyPicture(entry, keyOf(copy))]);
  return copy;
}

function putAway(model: OwnModel): void {
  library.change(model.id, { isDeleted: true });
  if (lab.isOpen(model) && lab.opening) lab.open(lab.opening);
}

export function deleteModel(model: OwnModel): void {
  const wasOpen = lab.isOpen(model);
  putAway(model);
  report([t("deleted", { name: model.name })], () => {
    restoreModel(model);
    const restored = library.find(model.id);
    if (wasOpen && restored) lab.open(entryOf(restored));
  });
}

export function restoreModel({ id }: OwnModel): void {
  library.change(id, { isDeleted: false });
}

/** With its edits, its maps and its picture. */
export function deleteForGood({ id }: OwnModel): void {
  library.delete(id);
  lab.draft.history.deleteAllOf(OWN + id);
  lab.saveUnstored();
  for (const shelf of [storedMaps, storedPictures]) void shelf.delete(OWN + id);
}
