import { Maximize, MousePointerClick, ScanSearch, ZoomIn, ZoomOut } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { modelWords, numberText, t } from "../i18n";
import { lab } from "../state/lab";
import { tool } from "../state/preferences";
import { view } from "../world/view";
import { Banner } from "./banner";
import { IconButton } from "./icon-button";
import { Inspector } from "./inspector";

function Counts() {
  const frame = lab.run.readout.value?.frame;
  if (!frame) return null;
  const isMoving = lab.isRunning.value && lab.canGoOn.value;
  const counts = {
    tick: numberText(frame.tick),
    agents: numberText(frame.population || frame.patches[0] * frame.patches[1]),
    fps: isMoving ? numberText(lab.run.fps.value) : "–",
  };
  return (
    <dl class="counts glass">
      {(["tick", "agents", "fps"] as const).map((name) => (
        <div>
          <dt>{t(name)}</dt>
          <dd data-count={name}>{counts[name]}</dd>
        </div>
      ))}
    </dl>
  );
}

function Tools() {
  const icons = { brush: MousePointerClick, inspect: ScanSearch };
  return (
    <div class="tools glass">
      {lab.model.value?.hasBrush &&
        (["brush", "inspect"] as const).map((name) => (
          <IconButton
            icon={icons[name]}
            label={t(name)}
            pressed={tool.value === name}
            onClick={() => (tool.value = name)}
          />
        ))}
      <div class="zoom">
        <IconButton icon={ZoomOut} label={t("zoomOut")} onClick={() => view.zoom(1 / 1.5)} />
        <IconButton icon={ZoomIn} label={t("zoomIn")} onClick={() => view.zoom(1.5)} />
      </div>
      <IconButton icon={Maximize} label={t("fit")} onClick={() => view.goHome()} />
    </div>
  );
}

function hint(): string {
  const model = lab.model.value;
  if (model?.hasBrush && tool.value === "brush") return modelWords()?.brush ?? t("hintBrush");
  return t(model?.dimensions === 3 ? "hintOrbit" : "hintInspect");
}

export function Stage() {
  const world = useRef<HTMLDivElement>(null);
  useEffect(() => void (world.current && view.attach(world.current)), []);
  return (
    <section class="stage">
      <div class="world" ref={world} role="application" tabIndex={0} aria-label={t("world")} />
      <Counts />
      <Tools />
      <p class="hint glass">{hint()}</p>
      <Inspector />
      <Banner />
    </section>
  );
}
