// The foot of a menu that copies: whether it could, and what else the user should know.
import { Check } from "lucide-preact";
import { t } from "../i18n";
import "../styles/exports.css";

interface Props {
  /** Undefined until the browser has answered. */
  isCopied?: boolean;
  /** What to say if it could not. */
  refusal: string;
  notes?: string[];
}

export function CopyNotes({ isCopied, refusal, notes = [] }: Props) {
  return (
    <div class="notes" aria-live="polite">
      {isCopied && (
        <small class="copied">
          <Check size={14} aria-hidden /> {t("copied")}
        </small>
      )}
      {isCopied === false && <small>{refusal}</small>}
      {notes.map((note) => (
        <small>{note}</small>
      ))}
    </div>
  );
}
