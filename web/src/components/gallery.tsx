import { FileCode, X } from "lucide-preact";
import type { RefObject } from "preact";
import type { Entry } from "../engine/protocol";
import { cardOf, t } from "../i18n";
import { lab } from "../state/lab";
import { IconButton } from "./icon-button";
import { Prose } from "./prose";

const pictures = import.meta.glob<string>("../pictures/*.webp", { eager: true, import: "default" });

function Card({ entry, onOpen }: { entry: Entry; onOpen: () => void }) {
  const picture = entry.path ? undefined : pictures[`../pictures/${entry.name}.webp`];
  const open = lab.entry.value;
  const { title, summary } = cardOf(entry);
  return (
    <button
      class="card"
      aria-current={entry.name === open?.name && entry.path === open.path}
      onClick={onOpen}
    >
      <span class="picture">
        {picture ? <img src={picture} alt="" /> : <FileCode size={36} aria-hidden />}
      </span>
      <strong>{title}</strong>
      <small>
        <Prose text={summary} />
      </small>
    </button>
  );
}

export function Gallery({ dialog }: { dialog: RefObject<HTMLDialogElement> }) {
  const close = () => dialog.current?.close();
  const open = (entry: Entry) => {
    close();
    lab.open(entry);
  };
  return (
    <dialog
      ref={dialog}
      aria-label={t("gallery")}
      onClick={(event) => event.target === dialog.current && close()}
    >
      <div class="gallery">
        <div class="heading">
          <h2>{t("gallery")}</h2>
          <IconButton icon={X} label={t("close")} onClick={close} />
        </div>
        <div class="cards">
          {lab.gallery.value.map((entry) => (
            <Card entry={entry} onOpen={() => open(entry)} />
          ))}
        </div>
      </div>
    </dialog>
  );
}
