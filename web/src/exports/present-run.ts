// What a user can take away from the run that is open.
import { safeStem } from "../file-names";
import { t } from "../i18n";
import { lab } from "../state/lab";
import { view } from "../world/view";
import { runCommand } from "./command";
import { monitorsAsCsv } from "./csv";
import { download } from "./download";

export const modelStem = () => safeStem(lab.entry.value?.name ?? "");
export const fileName = (extension: string) => `${modelStem()}.${extension}`;

/** An edited or own model is named after its text, so that no command can meet another text under that name. */
function editedName(): string | null {
  const code = lab.run.code;
  if (!code || (!lab.draft.isOwn.value && code.source === lab.draft.original.value)) return null;
  return `${modelStem()}-${code.sha256.slice(0, 6)}.pet`;
}

function saveText(name: string, text: string): void {
  download(name, new Blob([text], { type: "application/octet-stream" }));
}

export function saveModel(): void {
  const code = lab.run.code;
  if (code) saveText(editedName() ?? fileName("pet"), code.source);
}

export function saveEditorText(): void {
  saveText(`${modelStem()}-draft.pet`, lab.draft.text.value);
}

export async function savePicture(): Promise<void> {
  const picture = await view.snapshot();
  if (picture) download(fileName("png"), picture);
}

export function saveRows(): void {
  const text = monitorsAsCsv(lab.model.value?.monitors ?? [], lab.run.history.columns);
  download(fileName("csv"), new Blob([text], { type: "text/csv" }));
}

export interface Command {
  command: string | null;
  /** What stands between the command and the CSV's numbers. */
  notes: string[];
}

export function commandOfRun(): Command {
  const { beginning, history, changes } = lab.run;
  const [entry, model] = [lab.entry.value, lab.model.value];
  if (!beginning.value || !entry || !model) return { command: null, notes: [] };
  const { seed, params } = beginning.value;
  // The command is run in the folder that an edit was downloaded to, or that a map was picked from.
  const isElsewhere = editedName() !== null || beginning.value.maps.some((map) => map.isFromPage);
  const target = editedName() ?? (isElsewhere ? entry.realPath : entry.path) ?? entry.name;
  const maps = beginning.value.maps.map((map) => (isElsewhere ? { ...map, path: map.fullPath } : map));
  const command = runCommand({ target, model, params, maps, seed, ticks: history.lastTick, changes });
  if (!command) return { command, notes: [t("tooManyChanges")] };
  // A browser does not say which folder a file came from.
  const names = [...new Set(maps.filter((map) => map.isFromPage).map((map) => map.path))].join(", ");
  const notes = [
    editedName() && t(entry.id ? "ownNeedsDownload" : "needsDownload"),
    names !== "" && t("needsMaps", { names }),
    history.hasGaps && t("rowsSkipped"),
  ];
  return { command, notes: notes.filter((note) => typeof note === "string") };
}
