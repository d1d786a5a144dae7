// The model's maps, among its controls.
import { computed } from "@preact/signals";
import { X } from "lucide-preact";
import type { Declarations } from "../engine/protocol";
import { t } from "../i18n";
import { openFiles } from "../library/intake";
import { MAP_EXTENSIONS } from "../maps/files";
import type { KeptMap } from "../maps/maps";
import { lab } from "../state/lab";
import { report } from "../state/toasts";
import "../styles/maps.css";
import { FileButton } from "./file-button";
import { IconButton } from "./icon-button";
import { focusUndo } from "./toast";

interface Listed {
  field: string;
  name: string;
  /** A `--map` has none, and cannot be removed. */
  kept?: KeptMap;
}

export const listedMaps = computed((): Listed[] => {
  const given = lab.run.beginning.value?.maps.filter(({ isFromPage }) => !isFromPage) ?? [];
  const fromPage = lab.maps.kept.value.map((kept) => ({ field: kept.field, name: kept.name, kept }));
  const others = given.filter(({ field }) => !fromPage.some((map) => map.field === field));
  return [...others.map(({ field, path }) => ({ field, name: path })), ...fromPage];
});

function remove(map: KeptMap): void {
  const putBack = async () => {
    const { refusal } = await lab.maps.add(map);
    if (refusal) report([refusal]);
  };
  lab.maps.remove(map.field);
  report([t("mapRemoved", { name: map.name })], putBack);
  focusUndo();
}

function Row({ map: { field, name, kept }, model }: { map: Listed; model: Declarations }) {
  const remarks = [
    ...(kept?.remarks ?? []),
    ...(kept?.isUnstored ? [t("mapUnsaved")] : []),
    ...(kept && !model.mapFields.includes(field) ? [t("mapUnused")] : []),
  ];
  return (
    <li>
      <code>{field}</code>
      <span>{name}</span>
      {kept ? (
        <IconButton icon={X} label={t("removeMap", { name })} onClick={() => remove(kept)} />
      ) : (
        <small>--map</small>
      )}
      {remarks.map((remark) => (
        <p>{remark}</p>
      ))}
    </li>
  );
}

export function MapList({ model }: { model: Declarations }) {
  const maps = listedMaps.value;
  if (!model.hasPatches && maps.length === 0) return null;
  return (
    <section class="maps" inert={lab.player.phase.value === "offline"}>
      <div class="heading">
        <h2>{t("maps")}</h2>
        <FileButton class="link" extensions={MAP_EXTENSIONS} onPick={openFiles}>
          {t("addMap")}
        </FileButton>
      </div>
      {maps.length > 0 && (
        <ul>
          {maps.map((map) => (
            <Row key={map.field} map={map} model={model} />
          ))}
        </ul>
      )}
    </section>
  );
}
