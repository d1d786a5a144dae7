// The whole page takes files that are dropped on it.
import { FileUp } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../i18n";
import "../styles/drop-zone.css";
import { takeFiles } from "./gallery";

function watchDrags(sign: HTMLElement): void {
  // Each element that a drag crosses reports that it has entered, and then that it has left.
  let depth = 0;
  const setDepth = (to: number) => {
    depth = Math.max(to, 0);
    sign.togglePopover(depth > 0);
  };
  const listen = (type: "dragenter" | "dragover" | "dragleave" | "drop", act?: (files: File[]) => void) => {
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      // Or the browser would leave the page for the file, and the editor would paste it.
      event.preventDefault();
      event.stopPropagation();
      act?.([...event.dataTransfer.files]);
    };
    addEventListener(type, onDrag, { capture: true });
  };
  listen("dragenter", () => setDepth(depth + 1));
  listen("dragleave", () => setDepth(depth - 1));
  listen("dragover");
  listen("drop", (files) => {
    setDepth(0);
    void takeFiles(files);
  });
  // An element that is removed under a drag never reports its leaving. A pointer moves only once the drag is over.
  addEventListener("pointermove", () => depth > 0 && setDepth(0));
}

export function DropZone() {
  const sign = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => void (sign.current && watchDrags(sign.current)), []);
  return (
    <div class="drop-zone" popover="manual" ref={sign}>
      <div>
        <FileUp size={36} aria-hidden />
        <strong>{t("dropHere")}</strong>
        <small>{t("dropKinds")}</small>
      </div>
    </div>
  );
}
