// The user's own models, and then the shipped ones by subject.
import { signal } from "@preact/signals";
import { FolderOpen, Plus, X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { keyOf } from "../edits/keys";
import { t } from "../i18n";
import { createModel } from "../library/actions";
import { bySubject, entryOf, isShipped, type LabEntry } from "../library/entries";
import { openFiles } from "../library/intake";
import { keepPicture } from "../library/pictures";
import { MAP_EXTENSIONS } from "../maps/files";
import { lab } from "../state/lab";
import { dismissToasts, undoLatest } from "../state/toasts";
import { view } from "../world/view";
import { DeletedModels } from "./deleted-models";
import { FileButton } from "./file-button";
import { IconButton } from "./icon-button";
import { ModelCard } from "./model-card";
import { Toast } from "./toast";

export const isGalleryOpen = signal(false);

async function pictureOpenModel(): Promise<void> {
  const entry = lab.entry.value;
  if (!entry?.id || !lab.run.frame.value || !view.canDraw.value) return;
  const snapshot = await view.snapshot();
  if (snapshot) await keepPicture(keyOf(entry), snapshot);
}

export function openGallery(): void {
  dismissToasts();
  isGalleryOpen.value = true;
  void pictureOpenModel();
}

function closeGallery(): void {
  if (isGalleryOpen.value) dismissToasts();
  isGalleryOpen.value = false;
}

/** The gallery makes way for what has been opened, and leaves what was said of the files. */
export async function takeFiles(files: File[]): Promise<void> {
  if (await openFiles(files)) isGalleryOpen.value = false;
}

function Cards({ entries }: { entries: LabEntry[] }) {
  const open = (entry: LabEntry) => {
    closeGallery();
    lab.open(entry);
  };
  return (
    <div class="cards">
      {entries.map((entry) => (
        <ModelCard key={keyOf(entry)} entry={entry} onOpen={() => open(entry)} />
      ))}
    </div>
  );
}

function OwnModels() {
  const followed = lab.gallery.value.filter(({ path }) => path);
  const own = lab.library.kept.value;
  if (followed.length + lab.library.newestFirst.value.length === 0) return null;
  return (
    <section aria-labelledby="own-models">
      <div class="subject">
        <h3 id="own-models">{t("ownModels")}</h3>
        {own.length > 0 && <small>{t("keptInBrowser")}</small>}
      </div>
      {!lab.library.isSafe.value && <p class="fault">{t("modelUnsaved")}</p>}
      <Cards entries={[...followed, ...own.map(entryOf)]} />
      <DeletedModels />
    </section>
  );
}

function Heading() {
  const create = () => {
    closeGallery();
    createModel();
  };
  return (
    <div class="heading">
      <h2>{t("gallery")}</h2>
      <div class="starts">
        <button class="primary" onClick={create}>
          <Plus size={16} aria-hidden /> {t("newModel")}
        </button>
        <FileButton class="outlined" extensions={[".pet", ...MAP_EXTENSIONS]} onPick={takeFiles}>
          <FolderOpen size={16} aria-hidden /> {t("openFile")}
        </FileButton>
      </div>
      <IconButton icon={X} label={t("close")} onClick={closeGallery} />
    </div>
  );
}

function undoByKey(event: KeyboardEvent): void {
  const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key.toLowerCase() === "z";
  if (!isUndo || event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  undoLatest();
}

export function Gallery() {
  const dialog = useRef<HTMLDialogElement>(null);
  const isOpen = isGalleryOpen.value;
  useLayoutEffect(() => (isOpen ? dialog.current?.showModal() : dialog.current?.close()), [isOpen]);
  // The event comes late, so the gallery may have been opened again.
  const onClose = () => {
    if (!dialog.current?.open) closeGallery();
  };
  return (
    <dialog
      ref={dialog}
      class="models"
      aria-label={t("gallery")}
      onClick={(event) => event.target === dialog.current && closeGallery()}
      onClose={onClose}
      onKeyDown={undoByKey}
    >
      <div class="gallery">
        <Heading />
        {/* Own models change with every key that is typed, so they are drawn only when they are seen. */}
        {isOpen && <OwnModels />}
        {bySubject(lab.gallery.value.filter(isShipped)).map(({ subject, entries }) => (
          <section aria-labelledby={`subject-${subject}`}>
            <div class="subject">
              <h3 id={`subject-${subject}`}>{t(`subject-${subject}`)}</h3>
            </div>
            <Cards entries={entries} />
          </section>
        ))}
      </div>
      {isOpen && <Toast />}
    </dialog>
  );
}
