import { useEffect, useRef } from "preact/hooks";
import { Editor } from "../editor/editor";
import { t } from "../i18n";
import { lab } from "../state/lab";
import { EditsMenu } from "./edits-menu";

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
    </div>
  );
}

export function Code() {
  const holder = useRef<HTMLDivElement>(null);
  const editor = useRef<Editor>();
  useEffect(() => {
    if (holder.current) editor.current = new Editor(holder.current, t("code"));
    return () => editor.current?.destroy();
  }, []);

  const mistake = lab.marks.mistake.value;
  return (
    <div class="code">
      <Heading />
      <div class="editor" ref={holder} />
      <div class="mistakes">
        {mistake?.diagnostics.length === 0 && <p>{mistake.message}</p>}
        {lab.marks.all.value.map((diagnostic) => (
          <button
            class={diagnostic.isWarning ? "warning" : undefined}
            onClick={() => editor.current?.goTo(diagnostic)}
          >
            <strong>{diagnostic.line}</strong>
            <span>
              {diagnostic.isWarning && <em>{t("warning")} </em>}
              {diagnostic.message} <small>{diagnostic.hint}</small>
            </span>
          </button>
        ))}
      </div>
    </div>
  );
}
