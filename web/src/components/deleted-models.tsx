// Deleted models wait here until they are restored, or deleted for good.
import { Trash2 } from "lucide-preact";
import { useRef } from "preact/hooks";
import { t } from "../i18n";
import { deleteForGood, restoreModel } from "../library/actions";
import type { OwnModel } from "../library/library";
import { lab } from "../state/lab";
import { dismissToasts } from "../state/toasts";
import { IconButton } from "./icon-button";
import { focusCard } from "./model-card";

export function DeletedModels() {
  const summary = useRef<HTMLElement>(null);
  const models = lab.library.deleted.value;
  const restore = (model: OwnModel) => {
    dismissToasts();
    restoreModel(model);
    focusCard(model);
  };
  const destroy = (model: OwnModel) => {
    if (!confirm(t("confirmForGood", { name: model.name }))) return;
    // The focus must not go with the row, or with the list if this is its last row.
    const firstButton = summary.current?.closest("dialog")?.querySelector("button");
    (models.length > 1 ? summary.current : firstButton)?.focus();
    dismissToasts();
    deleteForGood(model);
  };
  if (models.length === 0) return null;
  return (
    <details class="deleted">
      <summary ref={summary}>{t("deletedModels", { count: models.length })}</summary>
      <ul>
        {models.map((model) => (
          <li key={model.id}>
            <span id={`deleted-${model.id}`}>{model.name}</span>
            <button class="link" aria-describedby={`deleted-${model.id}`} onClick={() => restore(model)}>
              {t("restoreModel")}
            </button>
            <IconButton
              icon={Trash2}
              label={t("deleteForGood", { name: model.name })}
              onClick={() => destroy(model)}
            />
          </li>
        ))}
      </ul>
    </details>
  );
}
