import { host } from "@host";
import { Maximize, Paintbrush, ScanSearch, ZoomIn, ZoomOut } from "lucide-preact";
import { computed } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { modelWords, numberText, t } from "../i18n";
import { hasFingers } from "../state/device";
import { lab } from "../state/lab";
import { tool } from "../state/preferences";
import { hands, isBrushing } from "../world/hands";
import { view } from "../world/view";
import { Banner } from "./banner";
import { IconButton } from "./icon-button";
import { Inspector } from "./inspector";

const SMALL_CURSOR_PX = 14;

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
  const icons = { brush: Paintbrush, inspect: ScanSearch };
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
      <IconButton icon={Maximize} label={t("fit")} onClick={() => hands.goHome()} />
    </div>
  );
}

// It does not flicker between a reset and its first frame, as the readout would.
const showsAgents = computed(() => !!lab.run.frame.value?.sprites || !!lab.run.frame.value?.patches[0]);

function pointerHints(is3d: boolean): (string | false)[] {
  const click = isBrushing.value
    ? (modelWords()?.brush ?? t(is3d ? "hintBrush" : "hintPaint"))
    : showsAgents.value && t("hintInspect");
  if (is3d) return [t(hasFingers.value ? "hintOrbitTouch" : "hintOrbit"), click];
  if (isBrushing.value) return [click, t(hasFingers.value ? "hintPanTouch" : "hintPanShift")];
  return [t("hintPan"), click];
}

function keyHints(is3d: boolean): (string | false)[] {
  const enter = isBrushing.value ? t("hintKeysPaint") : showsAgents.value && t("hintKeysInspect");
  return [t(is3d ? "hintKeysOrbit" : "hintKeysMove"), enter];
}

function Hint() {
  const model = lab.model.value;
  if (!model) return null;
  const hintsFor = hands.usesKeys.value ? keyHints : pointerHints;
  const hints = hintsFor(model.dimensions === 3).filter(Boolean);
  return (
    <p class="hint glass" id="world-hint">
      {hints.join(" · ")}
    </p>
  );
}

function KeyCursor() {
  const mark = hands.cursorMark.value;
  if (!mark) return null;
  const style = { left: `${mark.x}px`, top: `${mark.y}px`, width: `${mark.side}px` };
  return <div class={mark.side < SMALL_CURSOR_PX ? "key-cursor small" : "key-cursor"} style={style} />;
}

function Loading() {
  const isWaiting = lab.player.phase.value === "offline" && !lab.channel.trouble.value;
  return isWaiting && !host.hasServer ? <p class="loading">{t("engineLoading")}</p> : null;
}

function World() {
  const world = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!world.current) return;
    view.attach(world.current);
    hands.attach(world.current);
  }, []);
  return (
    <div
      class="world"
      ref={world}
      role="application"
      tabIndex={0}
      aria-label={t("world")}
      aria-describedby="world-hint"
      data-tool={isBrushing.value ? "brush" : "inspect"}
    >
      <KeyCursor />
    </div>
  );
}

export function Stage() {
  return (
    <section class="stage">
      <World />
      <Loading />
      <Counts />
      <Tools />
      <Hint />
      <Inspector />
      <Banner />
    </section>
  );
}
