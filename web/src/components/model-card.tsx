// A model in the gallery, with what can be done to it.
import { Copy, FileCode, Pencil, Trash2 } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { keyOf } from "../edits/keys";
import { cardOf, t } from "../i18n";
import { deleteModel, duplicateModel, renameModel } from "../library/actions";
import type { LabEntry } from "../library/entries";
import { LONGEST_NAME, type OwnModel } from "../library/library";
import { picturesTaken, shippedPicture, storedPictures } from "../library/pictures";
import { lab } from "../state/lab";
import { IconButton } from "./icon-button";
import { Prose } from "./prose";
import { focusUndo } from "./toast";

function usePicture(entry: LabEntry): string | undefined {
  const [stored, setStored] = useState<string>();
  useEffect(() => {
    if (entry.id) void storedPictures.get(keyOf(entry)).then((found) => setStored(found?.picture));
  }, [entry.id, picturesTaken.value]);
  return shippedPicture(entry) ?? stored;
}

function NameField({ model, onDone }: { model: OwnModel; onDone: (byKey: boolean) => void }) {
  const field = useRef<HTMLInputElement>(null);
  const isDone = useRef(false);
  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, []);
  const finish = (name: string, byKey: boolean) => {
    if (isDone.current) return;
    isDone.current = true;
    renameModel(model, name);
    onDone(byKey);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
    // Or Escape would close the gallery too.
    event.preventDefault();
    finish(event.key === "Enter" ? (field.current?.value ?? "") : model.name, true);
  };
  return (
    <input
      ref={field}
      type="text"
      aria-label={t("modelName")}
      defaultValue={model.name}
      maxLength={LONGEST_NAME}
      enterkeyhint="done"
      onKeyDown={onKeyDown}
      onBlur={(event) => finish(event.currentTarget.value, false)}
    />
  );
}

/** Once the card is there. */
export function focusCard({ id }: OwnModel): void {
  requestAnimationFrame(() => document.getElementById(`card-${id}`)?.focus());
}

export function ModelCard({ entry, onOpen }: { entry: LabEntry; onOpen: () => void }) {
  const [isRenaming, setRenaming] = useState(false);
  const picture = usePicture(entry);
  const own = entry.id ? lab.library.find(entry.id) : undefined;
  const { title: name, summary } = cardOf(entry);
  const endRenaming = (byKey: boolean) => {
    setRenaming(false);
    if (own && byKey) focusCard(own);
  };
  const remove = (model: OwnModel) => {
    deleteModel(model);
    focusUndo();
  };
  return (
    <div class={own ? "model own" : "model"}>
      <button class="card" id={own && `card-${own.id}`} aria-current={lab.isOpen(entry)} onClick={onOpen}>
        <span class="picture">
          {picture ? (
            <img loading="lazy" src={picture} alt="" draggable={false} />
          ) : (
            <FileCode size={36} aria-hidden />
          )}
        </span>
        <strong>{name}</strong>
        <small>
          <Prose text={summary} />
        </small>
      </button>
      <div class="over-card">
        <div class="card-actions">
          {own && (
            <IconButton icon={Pencil} label={t("renameModel", { name })} onClick={() => setRenaming(true)} />
          )}
          <IconButton
            icon={Copy}
            label={t("duplicateModel", { name })}
            onClick={() => duplicateModel(entry).then(focusCard)}
          />
          {own && <IconButton icon={Trash2} label={t("deleteModel", { name })} onClick={() => remove(own)} />}
        </div>
        {own && isRenaming && <NameField model={own} onDone={endRenaming} />}
      </div>
    </div>
  );
}
