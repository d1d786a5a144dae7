// Opens a model that came in a link or a downloaded page, and replaces none of the visitor's work.
import { keyOf } from "../edits/keys";
import { t } from "../i18n";
import { presentText } from "../library/actions";
import { entryOf, isShipped, type LabEntry } from "../library/entries";
import { tidyName } from "../library/library";
import { storedMaps, type PageMap } from "../maps/maps";
import { lab } from "../state/lab";
import { report } from "../state/toasts";
import type { Shared } from "./link";

function isSameMap(one: PageMap, other: PageMap): boolean {
  if (one.field !== other.field || one.bytes.byteLength !== other.bytes.byteLength) return false;
  const bytes = new Uint8Array(other.bytes);
  return new Uint8Array(one.bytes).every((byte, at) => byte === bytes[at]);
}

async function hasMaps(entry: LabEntry, wanted: PageMap[]): Promise<boolean> {
  const maps = lab.isOpen(entry) ? lab.maps.kept.value : ((await storedMaps.get(keyOf(entry)))?.maps ?? []);
  return maps.length === wanted.length && maps.every((map) => wanted.some((one) => isSameMap(map, one)));
}

/** A model that the visitor has already, and that gives the same run just as it is. */
async function findSame(source: string, maps: PageMap[]): Promise<LabEntry | undefined> {
  const entries = [...lab.gallery.value.filter(isShipped), ...lab.library.kept.value.map(entryOf)];
  for (const entry of entries) {
    if (entry.source === source && presentText(entry) === source && (await hasMaps(entry, maps)))
      return entry;
  }
  return undefined;
}

export async function openShared(shared: Shared, maps: PageMap[] = []): Promise<void> {
  const { name, source, seed, params, missingMaps } = shared;
  const same = await findSame(source, maps);
  const entry = same ?? entryOf(lab.library.add(tidyName(name) || t("firstName"), source));
  lab.open(entry, { seed, params, newMaps: same ? [] : maps });
  if (missingMaps.length > 0) report([t("linkLacksMaps", { names: missingMaps.join(", ") })]);
}
