// Says what has just been done, and offers to undo it. It stays until it is closed, so nobody has to hurry.
import { X } from "lucide-preact";
import { t } from "../i18n";
import { dismissToasts, toast, undoLatest } from "../state/toasts";
import "../styles/toast.css";
import { IconButton } from "./icon-button";

/** For an action whose own button goes away. */
export function focusUndo(): void {
  requestAnimationFrame(() => document.getElementById("undo")?.focus());
}

// The toast may take the focus away with it. This hands it to the gallery or the panel that it was about.
function andRefocus(act: () => void): void {
  act();
  const next = document.querySelector<HTMLElement>("dialog[open] button");
  const openTab = document.querySelector<HTMLElement>('[role="tab"][aria-selected="true"]');
  if (!toast.value) (next ?? openTab)?.focus({ preventScroll: true });
}

export function Toast() {
  const shown = toast.value;
  return (
    <div class="toasts" aria-live="polite">
      {shown && (
        <div class="toast">
          <div class="lines">
            {shown.lines.map((line) => (
              <p>{line}</p>
            ))}
          </div>
          {shown.undo && (
            <button id="undo" onClick={() => andRefocus(undoLatest)}>
              {t("undo")}
            </button>
          )}
          <IconButton icon={X} label={t("dismissToast")} onClick={() => andRefocus(dismissToasts)} />
        </div>
      )}
    </div>
  );
}
