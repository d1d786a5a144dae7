// The history of the open model's edits.
import { History, Trash2 } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import { tellingLine } from "../edits/difference";
import type { Edit } from "../edits/history";
import { TYPED } from "../edits/keys";
import { language, t } from "../i18n";
import { lab } from "../state/lab";
import { IconButton } from "./icon-button";

function dateOf({ model, savedAt }: Edit): string {
  if (model.startsWith(TYPED)) return `Shoal 0.1 · ${model.slice(TYPED.length)}`;
  return new Date(savedAt).toLocaleString(language.value, { dateStyle: "medium", timeStyle: "short" });
}

function deleteEdit(edit: Edit): void {
  if (!confirm(t("confirmDelete"))) return;
  lab.draft.deleteEdit(edit);
  lab.saveUnstored();
}

function List({ onChoose }: { onChoose: (edit: Edit) => void }) {
  const { edits, isOwn, original, text } = lab.draft;
  return (
    <ul>
      {edits.value.map((edit, n) => {
        const before = edits.value[n + 1]?.source ?? original.value;
        const isShown = edit.source === text.value;
        return (
          <li key={edit.id}>
            <button class="edit" aria-current={isShown} onClick={() => onChoose(edit)}>
              <span>{tellingLine(isOwn.value ? before : original.value, edit.source, before)}</span>
              <small>{dateOf(edit)}</small>
            </button>
            <IconButton
              icon={Trash2}
              label={t("deleteEdit")}
              disabled={isShown}
              onClick={() => deleteEdit(edit)}
            />
          </li>
        );
      })}
    </ul>
  );
}

export function EditsMenu() {
  const menu = useRef<HTMLDivElement>(null);
  const [isOpen, setOpen] = useState(false);
  const choose = ({ source }: Edit) => {
    menu.current?.hidePopover();
    lab.restore(source);
  };
  // On a phone the page scrolls, so the button may be anywhere.
  const placeUnder = (button: HTMLElement) =>
    menu.current?.style.setProperty("--top", `${button.getBoundingClientRect().bottom + 4}px`);
  if (lab.draft.edits.value.length === 0) return null;
  return (
    <>
      <button
        class="icon"
        popovertarget="edits"
        aria-label={t("edits")}
        title={t("edits")}
        onClick={(event) => placeUnder(event.currentTarget)}
      >
        <History size={16} aria-hidden />
      </button>
      <div
        id="edits"
        class="menu"
        popover="auto"
        ref={menu}
        onToggle={(event) => setOpen(event.newState === "open")}
      >
        <h2>{t("edits")}</h2>
        {isOpen && <List onChoose={choose} />}
      </div>
    </>
  );
}
