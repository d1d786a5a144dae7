import { useEffect, useRef } from "preact/hooks";
import { Editor } from "../editor/editor";
import { t } from "../i18n";
import { rebased, unshelved } from "../state/drafts";
import { lab } from "../state/lab";

export function Code() {
  const holder = useRef<HTMLDivElement>(null);
  const editor = useRef<Editor>();
  useEffect(() => {
    if (holder.current) editor.current = new Editor(holder.current, t("code"));
    return () => editor.current?.destroy();
  }, []);

  const draft = lab.draft.value;
  const diagnostics = lab.problem.value?.diagnostics ?? [];
  return (
    <div class="code">
      <div class="heading">
        <small>{t("editorHint")}</small>
        {draft.shelved !== null && (
          <button class="link" onClick={() => lab.edit(unshelved(draft), 0)}>
            {t("restore")}
          </button>
        )}
        {draft.source !== draft.original && (
          <button class="link" onClick={() => lab.edit(rebased(draft, draft.original), 0)}>
            {t("revert")}
          </button>
        )}
      </div>
      <div class="editor" ref={holder} />
      <div class="mistakes">
        {diagnostics.map((diagnostic) => (
          <button onClick={() => editor.current?.goTo(diagnostic)}>
            <strong>{diagnostic.line}</strong>
            <span>
              {diagnostic.message} <small>{diagnostic.hint}</small>
            </span>
          </button>
        ))}
      </div>
    </div>
  );
}
