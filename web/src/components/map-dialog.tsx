// Asks which patch field a map is to fill, and says if the engine refuses it.
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { t, type Word } from "../i18n";
import { waitingMaps, type NewMap } from "../library/intake";
import { likeliestField } from "../maps/files";
import { lab } from "../state/lab";
import { report } from "../state/toasts";
import "../styles/maps.css";
import { listedMaps } from "./map-list";

function endWaiting(map: NewMap): void {
  waitingMaps.value = waitingMaps.value.filter((other) => other !== map);
}

function FieldChoice({ map, fields }: { map: NewMap; fields: string[] }) {
  const maps = listedMaps.value;
  const [field, setField] = useState(likeliestField(map.name, fields, maps) ?? "");
  const [refusal, setRefusal] = useState<string | null>(null);
  const [isSent, setSent] = useState(false);
  const form = useRef<HTMLFormElement>(null);
  // The dialog opens after this is drawn, and would put the focus on the first field.
  useEffect(() => form.current?.querySelector<HTMLElement>(":checked")?.focus(), []);

  const submit = async (event: Event) => {
    event.preventDefault();
    if (isSent) return;
    setSent(true);
    setRefusal(null);
    const answer = await lab.maps.add({ ...map, field });
    setSent(false);
    setRefusal(answer.refusal);
    if (answer.refusal !== null) return;
    report(answer.warnings);
    endWaiting(map);
  };
  return (
    <form ref={form} onSubmit={submit}>
      <fieldset>
        <legend>{t("whichField")}</legend>
        {fields.map((name) => {
          const present = maps.find((other) => other.field === name);
          return (
            <label key={name}>
              <input type="radio" name="field" checked={name === field} onChange={() => setField(name)} />
              <code>{name}</code>
              {present && <small>{t("replacesMap", { name: present.name })}</small>}
            </label>
          );
        })}
      </fieldset>
      <small>{t("mapBeforeSetup")}</small>
      <p class="fault" aria-live="assertive">
        {refusal}
      </p>
      <div class="choices">
        <button type="button" onClick={() => endWaiting(map)}>
          {t("cancelMap")}
        </button>
        <button class="primary" aria-disabled={isSent}>
          {t("useMap")}
        </button>
      </div>
    </form>
  );
}

function whyNoMap(): Word {
  if (lab.player.phase.value === "offline") return lab.channel.trouble.value ?? "engineLoading";
  return lab.model.value ? "noPatches" : "mapNeedsModel";
}

function Question({ map }: { map: NewMap }) {
  const model = lab.model.value;
  const isOffline = lab.player.phase.value === "offline";
  if (model?.hasPatches && !isOffline) return <FieldChoice map={map} fields={model.mapFields} />;
  return (
    <>
      <p>{t(whyNoMap())}</p>
      <div class="choices">
        <button class="primary" onClick={() => endWaiting(map)}>
          {t("close")}
        </button>
      </div>
    </>
  );
}

export function MapDialog() {
  const dialog = useRef<HTMLDialogElement>(null);
  const map = waitingMaps.value[0];
  useLayoutEffect(() => {
    if (!map) dialog.current?.close();
    else if (!dialog.current?.open) dialog.current?.showModal();
  }, [map]);
  // The event comes late, so the dialog may be open again for another map.
  const onClose = () => {
    if (!dialog.current?.open) waitingMaps.value = [];
  };
  return (
    <dialog ref={dialog} class="map-dialog" aria-labelledby="map-name" onClose={onClose}>
      <h2 id="map-name">{map?.name}</h2>
      {map && <Question key={map} map={map} />}
    </dialog>
  );
}
