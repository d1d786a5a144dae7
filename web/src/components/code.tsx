import { BookOpen } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { Editor } from "../editor/editor";
import type { Place } from "../editor/places";
import { t } from "../i18n";
import { reader } from "../manual/reader";
import { lab } from "../state/lab";
import { EditsMenu } from "./edits-menu";
import { Manual } from "./manual";
import { PaceSign, PaceWords } from "./note";
import { Prose } from "./prose";
import { ShownUnderCode } from "./shown";

function ManualButton() {
  const isOpen = reader.isOpen.value;
  return (
    <button
      id="manual-button"
      class="link"
      aria-expanded={isOpen}
      aria-keyshortcuts="F1"
      title="F1"
      onClick={() => (isOpen ? reader.close() : reader.open())}
    >
      <BookOpen size={15} aria-hidden />
      {t("manual")}
    </button>
  );
}

function Heading() {
  const { isEdited, missedSave, original, lastEdit } = lab.draft;
  const edit = lastEdit.value;
  return (
    <div class="heading">
      <small aria-live="polite" class={missedSave.value ? "news" : undefined}>
        {t(missedSave.value ? "missedSave" : "editorHint")}
      </small>
      {isEdited.value && (
        <button class="link" onClick={() => lab.restore(original.value)}>
          {t(missedSave.value ? "useFile" : "revert")}
        </button>
      )}
      {!isEdited.value && edit && (
        <button class="link" onClick={() => lab.restore(edit.source)}>
          {t("restore")}
        </button>
      )}
      <EditsMenu />
      <ManualButton />
    </div>
  );
}

/** A rule over all pairs is listed too, since its mark may be far out of sight. */
function Mistakes({ goTo }: { goTo: (place: Place) => void }) {
  const mistake = lab.marks.mistake.value;
  const allPairs = lab.marks.explanations.value.filter(({ pace }) => pace === "allPairs");
  return (
    <div class="mistakes">
      {mistake?.diagnostics.length === 0 && <p>{mistake.message}</p>}
      {lab.marks.all.value.map((diagnostic) => (
        <button class={diagnostic.isWarning ? "warning" : undefined} onClick={() => goTo(diagnostic)}>
          <strong>{diagnostic.line}</strong>
          <span>
            {diagnostic.isWarning && <em>{t("warning")} </em>}
            <Prose text={diagnostic.message} />{" "}
            <small>
              <Prose text={diagnostic.hint} />
            </small>
          </span>
        </button>
      ))}
      {allPairs.map((explanation) => {
        const line = explanation.cause?.line ?? explanation.line;
        return (
          <button class="warning" onClick={() => goTo({ line, column: Infinity, length: 0 })}>
            <strong>{line}</strong>
            <span>
              <PaceSign sign="allPairsCause" /> <PaceWords explanation={explanation} line={line} />
            </span>
          </button>
        );
      })}
    </div>
  );
}

export function Code() {
  const holder = useRef<HTMLDivElement>(null);
  const editor = useRef<Editor>();
  useEffect(() => {
    if (holder.current) editor.current = new Editor(holder.current);
    return () => editor.current?.destroy();
  }, []);

  return (
    <div class="code">
      <Heading />
      <Manual />
      <div class="editor" ref={holder} />
      <Mistakes goTo={(place) => editor.current?.goTo(place)} />
      <ShownUnderCode />
    </div>
  );
}
