import { host } from "@host";
import { AppWindow, Download, FileCode, FilePen, Image, Table, Terminal } from "lucide-preact";
import { useState } from "preact/hooks";
import { copyText } from "../clipboard";
import { download, monitorsAsCsv, runCommand } from "../exports";
import { safeStem } from "../file-names";
import { t } from "../i18n";
import { savePage } from "../share/outgoing";
import { lab } from "../state/lab";
import { view } from "../world/view";
import { CopyNotes } from "./copy-notes";

const stem = () => safeStem(lab.entry.value?.name ?? "");
const fileName = (extension: string) => `${stem()}.${extension}`;

/** An edited or own model is named after its text, so that no command can meet another text under that name. */
function editedName(): string | null {
  const code = lab.run.beginning.value?.code;
  if (!code || (!lab.draft.isOwn.value && code.source === lab.draft.original.value)) return null;
  return `${stem()}-${code.sha256.slice(0, 6)}.pet`;
}

function saveText(name: string, text: string): void {
  download(name, new Blob([text], { type: "application/octet-stream" }));
}

function saveModel(): void {
  const code = lab.run.beginning.value?.code;
  if (code) saveText(editedName() ?? fileName("pet"), code.source);
}

function saveEditorText(): void {
  saveText(`${stem()}-draft.pet`, lab.draft.text.value);
}

async function savePicture(): Promise<void> {
  const picture = await view.snapshot();
  if (picture) download(fileName("png"), picture);
}

function saveRows(): void {
  const text = monitorsAsCsv(lab.model.value?.monitors ?? [], lab.run.history.columns);
  download(fileName("csv"), new Blob([text], { type: "text/csv" }));
}

interface Copy {
  command: string | null;
  /** What stands between the command and the CSV's numbers. */
  notes: string[];
  isCopied?: boolean;
}

function describeRun(): Copy {
  const { beginning, history, changes } = lab.run;
  const [entry, model] = [lab.entry.value, lab.model.value];
  if (!beginning.value || !entry || !model) return { command: null, notes: [] };
  const { seed, params } = beginning.value;
  // The command is run in the folder that an edit was downloaded to, or that a map was picked from.
  const isElsewhere = editedName() !== null || beginning.value.maps.some((map) => map.isFromPage);
  const target = editedName() ?? (isElsewhere ? entry.realPath : entry.path) ?? entry.name;
  const maps = beginning.value.maps.map((map) => (isElsewhere ? { ...map, path: map.fullPath } : map));
  const command = runCommand({ target, model, params, maps, seed, ticks: history.lastTick, changes });
  if (!command) return { command, notes: [t("tooManyChanges")] };
  // A browser does not say which folder a file came from.
  const names = [...new Set(maps.filter((map) => map.isFromPage).map((map) => map.path))].join(", ");
  const notes = [
    editedName() && t(entry.id ? "ownNeedsDownload" : "needsDownload"),
    names !== "" && t("needsMaps", { names }),
    history.hasGaps && t("rowsSkipped"),
  ];
  return { command, notes: notes.filter((note) => typeof note === "string") };
}

export function ExportMenu() {
  const [copy, setCopy] = useState<Copy | null>(null);
  const copyCommand = async () => {
    const described = describeRun();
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
  const code = lab.run.beginning.value?.code;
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
