// Takes in the files that a user drops on the page or picks: models and maps.
import { host } from "@host";
import { signal } from "@preact/signals";
import { t } from "../i18n";
import { isMapName, MOST_MAP_BYTES } from "../maps/files";
import type { PageMap } from "../maps/maps";
import { lab } from "../state/lab";
import { dismissToasts, report } from "../state/toasts";
import { entryOf } from "./entries";
import { tidyName, type OwnModel } from "./library";
import { MODEL_EXTENSION, readModel } from "./model-file";

export type NewMap = Omit<PageMap, "field">;

/** Maps that wait for the user to say which field each fills. */
export const waitingMaps = signal<NewMap[]>([]);

interface Taken {
  model?: OwnModel;
  map?: NewMap;
  remark?: string;
}

async function takeModel(file: File): Promise<Taken> {
  const reading = await readModel(file);
  if ("fault" in reading) return { remark: t(reading.fault, { name: file.name }) };
  const { source, guessedEncoding: encoding } = reading;
  const name = tidyName(file.name.replace(MODEL_EXTENSION, "")) || t("firstName");
  const same = lab.library.kept.value.find((model) => model.name === name && model.source === source);
  return {
    model: same ?? lab.library.add(name, source),
    remark: encoding && t("encodingGuessed", { name: file.name, encoding }),
  };
}

async function takeMap(file: File): Promise<Taken> {
  const { name } = file;
  if (file.size > MOST_MAP_BYTES)
    return { remark: t(host.hasServer ? "mapTooLarge" : "siteMapTooLarge", { name }) };
  const bytes = await file.arrayBuffer().catch(() => null);
  return bytes ? { map: { name, bytes } } : { remark: t("fileUnreadable", { name }) };
}

async function take(file: File): Promise<Taken> {
  if (MODEL_EXTENSION.test(file.name)) return takeModel(file);
  if (isMapName(file.name)) return takeMap(file);
  return { remark: t("notModelOrMap", { name: file.name }) };
}

/** All the models are kept, and the first opens. The maps are then for that one. Says whether any file would do. */
export async function openFiles(files: File[]): Promise<boolean> {
  const taken: Taken[] = [];
  for (const file of files) taken.push(await take(file));
  const models = taken.flatMap(({ model }) => model ?? []);
  const maps = taken.flatMap(({ map }) => map ?? []);
  const remarks = taken.flatMap(({ remark }) => remark ?? []);

  if (models[0]) lab.open(entryOf(models[0]));
  if (models.length > 1) remarks.unshift(t("modelsAdded", { count: models.length }));
  waitingMaps.value = [...waitingMaps.value, ...maps];
  dismissToasts();
  report(remarks);
  return models.length + maps.length > 0;
}
