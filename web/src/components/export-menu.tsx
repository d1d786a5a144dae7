import { host } from "@host";
import { AppWindow, Download, FileCode, FilePen, Image, Table, Terminal } from "lucide-preact";
import { useState } from "preact/hooks";
import { copyText } from "../clipboard";
import {
  commandOfRun,
  fileName,
  saveEditorText,
  saveModel,
  savePicture,
  saveRows,
  type Command,
} from "../exports/present-run";
import { t } from "../i18n";
import { savePage } from "../share/outgoing";
import { lab } from "../state/lab";
import { CopyNotes } from "./copy-notes";

export function ExportMenu() {
  const [copy, setCopy] = useState<(Command & { isCopied?: boolean }) | null>(null);
  const copyCommand = async () => {
    const described = commandOfRun();
    // The command is also shown, for a browser that keeps its clipboard shut.
    setCopy(described);
    if (!described.command) return;
    const isCopied = await copyText(described.command);
    setCopy((shown) => (shown === described ? { ...described, isCopied } : shown));
  };
  const [isMakingPage, setMakingPage] = useState(false);
  const makePage = async () => {
    if (isMakingPage) return;
    setMakingPage(true);
    setCopy({ command: null, notes: [t("pageMaking")] });
    setCopy({ command: null, notes: await savePage(fileName("html")) });
    setMakingPage(false);
  };
  const code = lab.run.code;
  return (
    <>
      <button
        class="icon"
        popovertarget="exports"
        aria-label={t("export")}
        title={t("export")}
        onClick={() => setCopy(null)}
      >
        <Download size={18} aria-hidden />
      </button>
      <div id="exports" class="menu" popover="auto">
        <button onClick={saveModel} disabled={!code}>
          <FileCode size={16} aria-hidden /> {t("downloadModel")}
        </button>
        {lab.draft.text.value !== code?.source && (
          <button onClick={saveEditorText}>
            <FilePen size={16} aria-hidden /> {t("downloadText")}
          </button>
        )}
        {host.readPageParts && (
          <button onClick={makePage} disabled={!code} aria-busy={isMakingPage}>
            <AppWindow size={16} aria-hidden /> {t("downloadPage")}
          </button>
        )}
        <button onClick={savePicture} disabled={!code}>
          <Image size={16} aria-hidden /> {t("downloadPicture")}
        </button>
        <button onClick={saveRows} disabled={!code}>
          <Table size={16} aria-hidden /> {t("downloadRows")}
        </button>
        <button onClick={copyCommand} disabled={!code}>
          <Terminal size={16} aria-hidden /> {t("copyCommand")}
        </button>
        {copy?.command && <code role="status">{copy.command}</code>}
        <CopyNotes isCopied={copy?.isCopied} refusal={t("notCopied")} notes={copy?.notes} />
      </div>
    </>
  );
}
