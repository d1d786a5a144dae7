// One plot in a dialog, from which it can be saved. The run goes on behind it.
import { Download, Pause, Play, X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { download } from "../exports/download";
import { modelStem } from "../exports/present-run";
import { helpOf, labelOf, modelTitle, t } from "../i18n";
import type { Chart } from "../plots/chart";
import { chartAsCsv } from "../plots/csv";
import { pictureOf } from "../plots/picture";
import { subtitleOf } from "../plots/words";
import { lab } from "../state/lab";
import "../styles/enlarged-plot.css";
import { IconButton } from "./icon-button";
import { PlotReader } from "./plot-reader";
import { Prose } from "./prose";

function fileName({ figure }: Chart, extension: string): string {
  return `${modelStem()}-${figure.name}.${extension}`;
}

async function savePicture(chart: Chart): Promise<void> {
  const picture = await pictureOf(chart, lab.entry.value ? modelTitle(lab.entry.value) : "");
  if (picture) download(fileName(chart, "png"), picture);
}

function saveNumbers(chart: Chart): void {
  download(fileName(chart, "csv"), new Blob([chartAsCsv(chart)], { type: "text/csv" }));
}

function SaveButton({ format, label, onClick }: { format: string; label: string; onClick: () => void }) {
  return (
    <button aria-label={label} title={label} onClick={onClick}>
      <Download size={16} aria-hidden /> {format}
    </button>
  );
}

/** The page's own is out of reach behind the dialog. */
function PlayButton() {
  const isPlaying = lab.player.isPlaying.value;
  return (
    <IconButton
      icon={isPlaying ? Pause : Play}
      label={t(isPlaying ? "pause" : "run")}
      disabled={lab.player.phase.value === "offline"}
      onClick={() => lab.playOrPause()}
    />
  );
}

export function EnlargedPlot({ chart, onClose }: { chart: Chart; onClose: () => void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = () => dialog.current?.close();
  const label = labelOf(chart.figure);
  const help = helpOf(chart.figure);
  return (
    <dialog
      class="enlarged-plot"
      ref={dialog}
      aria-label={label}
      onClose={onClose}
      onClick={(event) => event.target === dialog.current && close()}
    >
      <div class="plot-sheet">
        <div class="plot-title">
          <h2>{label}</h2>
          <small>{subtitleOf(chart)}</small>
        </div>
        <div class="plot-tools">
          <PlayButton />
          <SaveButton format="PNG" label={t("plotSavePicture")} onClick={() => savePicture(chart)} />
          <SaveButton format="CSV" label={t("plotSaveNumbers")} onClick={() => saveNumbers(chart)} />
        </div>
        <IconButton icon={X} label={t("close")} onClick={close} />
        {help && (
          <p class="plot-help">
            <Prose text={help} />
          </p>
        )}
        <PlotReader chart={chart} />
      </div>
    </dialog>
  );
}
