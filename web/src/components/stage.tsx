import { Maximize, MousePointerClick, ScanSearch, ZoomIn, ZoomOut } from "lucide-preact";
import { computed } from "@preact/signals";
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
  // Where there are no breeds, the patches are all the agents that there are.
  const patches = lab.model.value?.hasPets ? 0 : frame.patches[0] * frame.patches[1];
  const isRunning = lab.player.phase.value === "running";
  const counts = [
    { name: "tick", label: t("tick"), text: numberText(frame.tick) },
    {
      name: "agents",
      label: t(patches ? "patches" : "agents"),
      text: numberText(patches || frame.population),
    },
    ...(frame.linkCount > 0 ? [{ name: "links", label: t("links"), text: numberText(frame.linkCount) }] : []),
    { name: "fps", label: t("fps"), text: isRunning ? numberText(lab.run.fps.value) : "–" },
  ];
  return (
    <dl class="counts glass">
      {counts.map(({ name, label, text }) => (
        <div>
          <dt>{label}</dt>
          <dd data-count={name}>{text}</dd>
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
        lab.model.value.hasPets &&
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

// It does not flicker between a reset and its first frame, as the readout would.
const showsPets = computed(() => !!lab.run.frame.value?.sprites);

function Hint() {
  const model = lab.model.value;
  if (!model) return null;
  const hasFingers = matchMedia("(pointer: coarse)").matches;
  const isBrushing = model.hasBrush && tool.value === "brush";
  const parts = [
    model.dimensions === 3 ? t(hasFingers ? "hintOrbitTouch" : "hintOrbit") : !isBrushing && t("hintPan"),
    isBrushing ? (modelWords()?.brush ?? t("hintBrush")) : showsPets.value && t("hintInspect"),
  ];
  return <p class="hint glass">{parts.filter(Boolean).join(" · ")}</p>;
}

export function Stage() {
  const world = useRef<HTMLDivElement>(null);
  useEffect(() => void (world.current && view.attach(world.current)), []);
  return (
    <section class="stage">
      <div class="world" ref={world} role="application" tabIndex={0} aria-label={t("world")} />
      <Counts />
      <Tools />
      <Hint />
      <Inspector />
      <Banner />
    </section>
  );
}
