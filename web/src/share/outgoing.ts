// The open model as a link or a page, and what its sender should know.
import { host } from "@host";
import { download } from "../exports/download";
import { modelTitle, numberText, t } from "../i18n";
import { isTooLarge } from "../library/model-text";
import { lab } from "../state/lab";
import { toBase64 } from "./base64";
import { writeLink, type Shared } from "./link";
import { pageText } from "./page";

/** About where mail and chat programs begin to cut links. */
const LONG_LINK = 4000;
const LOOPBACK = /^(127\.[\d.]+|\[::1\]|(.+\.)?localhost)$/;

/** The model that is running, or the editor's text if none has compiled. */
function describe(missingMaps: string[]): Shared {
  const entry = lab.entry.value;
  return {
    name: entry ? modelTitle(entry) : "",
    source: lab.run.code?.source ?? lab.draft.text.value,
    seed: lab.setup.seed.value,
    params: lab.setup.values.value,
    missingMaps,
  };
}

/** How the run that opens may differ from what the sender sees. */
function differences({ source, missingMaps }: Shared): string[] {
  return [
    source !== lab.draft.text.value && t("sharesLastGood"),
    lab.run.changes.length > 0 && t("sharesNoChanges"),
    missingMaps.length > 0 && t("sharesNoMaps", { names: missingMaps.join(", ") }),
  ].filter((note) => note !== false);
}

export interface Outgoing {
  link: string;
  notes: string[];
}

export async function makeLink(): Promise<Outgoing> {
  const names = lab.run.beginning.value?.maps.map(({ path }) => path.replace(/.*\//, "")) ?? [];
  const shared = describe([...new Set(names)]);
  const notes = differences(shared);
  const link = host.labAddress + (await writeLink(shared));
  const { hostname, host: place } = new URL(host.labAddress);
  if (host.hasServer || LOOPBACK.test(hostname)) notes.push(t("linkIsLocal", { place }));
  if (isTooLarge(shared.source)) notes.push(t("modelTooLarge", { name: shared.name }));
  else if (link.length > LONG_LINK) notes.push(t("linkIsLong", { count: numberText(link.length) }));
  return { link, notes };
}

/** Returns what the sender should know. */
export async function savePage(fileName: string): Promise<string[]> {
  const shared = describe([]);
  const notes = differences(shared);
  const maps = lab.maps.kept.value.map(({ field, name, bytes }) => ({
    field,
    name,
    base64: toBase64(new Uint8Array(bytes)),
  }));
  const parts = await host.readPageParts?.().catch(() => undefined);
  if (!parts) return [t("pageFailed")];
  const text = pageText(parts, { shared, maps, labAddress: host.labAddress });
  download(fileName, new Blob([text], { type: "text/html" }));
  return notes;
}
