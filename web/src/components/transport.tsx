import { Dices, Pause, Play, RotateCcw, StepForward } from "lucide-preact";
import { t } from "../i18n";
import { freshSeed, lab } from "../state/lab";
import { NumberField } from "./fields";
import { IconButton } from "./icon-button";

const UNLIMITED = 0;
const SPEEDS = [1, 2, 5, 10, 20, 30, 60, 120, 300, 1000, UNLIMITED];

function Speed() {
  const speed = lab.ticksPerSecond.value;
  const text = speed === UNLIMITED ? t("fastest") : `${speed} ${t("ticksPerSecond")}`;
  return (
    <label class="speed">
      <span>{t("speed")}</span>
      <input
        type="range"
        max={SPEEDS.length - 1}
        value={SPEEDS.indexOf(speed)}
        aria-label={t("speed")}
        aria-valuetext={text}
        onInput={(event) => lab.setSpeed(SPEEDS[event.currentTarget.valueAsNumber] ?? speed)}
      />
      <small>{text}</small>
    </label>
  );
}

export function Transport() {
  const isMoving = (lab.isRunning.value && lab.canGoOn.value) || lab.isStalled.value;
  const reseed = (seed: number) => lab.startWith(lab.settings.value, seed);
  return (
    <div class="transport">
      <button class="primary" onClick={() => lab.toggleRunning()}>
        {isMoving ? <Pause size={16} aria-hidden /> : <Play size={16} aria-hidden />}
        {t(isMoving ? "pause" : "run")}
      </button>
      <IconButton
        icon={StepForward}
        label={t("step")}
        disabled={!lab.canGoOn.value}
        onClick={() => lab.step()}
      />
      <IconButton icon={RotateCcw} label={t("reset")} onClick={() => lab.reset()} />
      <Speed />
      <div class="seed">
        <NumberField
          label={t("seed")}
          value={lab.seed.value}
          accepts={(seed) => Number.isSafeInteger(seed) && seed >= 0}
          onChange={reseed}
        />
        <IconButton icon={Dices} label={t("newSeed")} onClick={() => reseed(freshSeed())} />
      </div>
    </div>
  );
}
