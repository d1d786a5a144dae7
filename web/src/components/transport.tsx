import { Dices, Pause, Play, RotateCcw, StepForward } from "lucide-preact";
import { useRef } from "preact/hooks";
import { isSeed } from "../engine/start";
import { t } from "../i18n";
import { lab } from "../state/lab";
import { SPEEDS, UNLIMITED } from "../state/player";
import { freshSeed } from "../state/setup";
import { NumberField } from "./fields";
import { IconButton } from "./icon-button";
import { Slider } from "./slider";

function Speed() {
  const speed = lab.player.ticksPerSecond.value;
  const text = speed === UNLIMITED ? t("fastest") : `${speed} ${t("ticksPerSecond")}`;
  return (
    <label class="speed">
      <span>{t("speed")}</span>
      <Slider
        max={SPEEDS.length - 1}
        value={SPEEDS.indexOf(speed)}
        aria-label={t("speed")}
        aria-valuetext={text}
        onChange={(place) => lab.player.setSpeed(SPEEDS[place] ?? speed)}
      />
      <small>{text}</small>
    </label>
  );
}

function PlayButton() {
  const isPlaying = lab.player.isPlaying.value;
  // Pressing it leaves a field, which can restart the run before the click. It does what it said when pressed.
  const wasPlaying = useRef<boolean | null>(null);
  const onClick = ({ detail }: MouseEvent) => {
    const byPointer = detail > 0 ? wasPlaying.current : null;
    if (byPointer ?? isPlaying) lab.player.setRunning(false);
    else lab.play();
    wasPlaying.current = null;
  };
  return (
    <button class="primary" onPointerDown={() => (wasPlaying.current = isPlaying)} onClick={onClick}>
      {isPlaying ? <Pause size={16} aria-hidden /> : <Play size={16} aria-hidden />}
      {t(isPlaying ? "pause" : "run")}
    </button>
  );
}

export function Transport() {
  const phase = lab.player.phase.value;
  const reseed = (seed: number) => lab.startWith(lab.setup.values.value, seed);
  return (
    <div class="transport" data-phase={phase} inert={phase === "offline"}>
      <PlayButton />
      <IconButton
        icon={StepForward}
        label={t("step")}
        disabled={!lab.player.canGoOn.value}
        onClick={() => lab.player.step()}
      />
      <IconButton icon={RotateCcw} label={t("reset")} onClick={() => lab.reset()} />
      <Speed />
      <div class="seed">
        <NumberField
          label={t("seed")}
          value={lab.setup.seed.value}
          check={(seed) => (isSeed(seed) ? null : t("badSeed"))}
          keypad="numeric"
          onChange={reseed}
        />
        <IconButton icon={Dices} label={t("newSeed")} onClick={() => reseed(freshSeed())} />
      </div>
    </div>
  );
}
