import { Download, FileCode, Image, Table, Terminal } from "lucide-preact";
import { useState } from "preact/hooks";
import { download, monitorsAsCsv, runCommand } from "../exports";
import { t } from "../i18n";
import { lab } from "../state/lab";
import { view } from "../world/view";

const fileName = (extension: string) => `${lab.entry.value?.name}.${extension}`;

function saveModel(): void {
  download(fileName("pet"), new Blob([lab.draft.value.source], { type: "application/octet-stream" }));
}

async function savePicture(): Promise<void> {
  const picture = await view.snapshot();
  if (picture) download(fileName("png"), picture);
}

function saveRows(): void {
  const text = monitorsAsCsv(lab.model.value?.monitors ?? [], lab.run.history.columns);
  download(fileName("csv"), new Blob([text], { type: "text/csv" }));
}

function command(): string {
  const { source, original } = lab.draft.value;
  const entry = lab.entry.value;
  return runCommand({
    target: source === original && entry ? (entry.path ?? entry.name) : fileName("pet"),
    model: lab.model.value ?? { params: [] },
    params: lab.params.value,
    seed: lab.seed.value,
    ticks: lab.run.frame.value?.tick ?? 0,
    clicks: lab.run.clicks,
  });
}

export function ExportMenu() {
  const [copied, setCopied] = useState("");
  const copy = () => {
    const text = command();
    setCopied(text);
    // The command is also shown, for a browser that keeps its clipboard shut.
    navigator.clipboard?.writeText(text).catch(() => undefined);
  };
  const hasRun = !!lab.model.value;
  return (
    <>
      <button
        class="icon"
        popovertarget="exports"
        aria-label={t("export")}
        title={t("export")}
        onClick={() => setCopied("")}
      >
        <Download size={18} aria-hidden />
      </button>
      <div id="exports" class="menu" popover="auto">
        <button onClick={saveModel}>
          <FileCode size={16} aria-hidden /> {t("downloadModel")}
        </button>
        <button onClick={savePicture} disabled={!hasRun}>
          <Image size={16} aria-hidden /> {t("downloadPicture")}
        </button>
        <button onClick={saveRows} disabled={!hasRun}>
          <Table size={16} aria-hidden /> {t("downloadRows")}
        </button>
        <button onClick={copy} disabled={!hasRun}>
          <Terminal size={16} aria-hidden /> {t("copyCommand")}
        </button>
        {copied && <code role="status">{copied}</code>}
      </div>
    </>
  );
}
