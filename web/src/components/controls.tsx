// A control for each param and preset that the model declares.
import type { Declarations, Param, ParamValue } from "../engine/protocol";
import { helpOf, labelOf, modelWords, t } from "../i18n";
import { lab } from "../state/lab";
import { showRings, showTrace, showTrails } from "../state/preferences";
import { Buttons } from "./buttons";
import { NumberField, Switch } from "./fields";
import { MapList } from "./map-list";
import { Prose } from "./prose";
import { Slider } from "./slider";

function stepOf({ low, high, step }: NonNullable<Param["slider"]>, start: ParamValue): number {
  const isWhole = [low, high, start].every(Number.isInteger) && high - low >= 5;
  return step ?? (isWhole ? 1 : 10 ** Math.floor(Math.log10((high - low) / 50)));
}

function Input({ param, value }: { param: Param; value: ParamValue }) {
  const label = labelOf(param);
  const set = (to: ParamValue) => lab.setParam(param, to);
  if (typeof value === "boolean") return <Switch label={label} checked={value} onChange={set} />;
  if (typeof value === "string") {
    return (
      <label class="field">
        <span>{label}</span>
        <select value={value} onChange={(event) => set(event.currentTarget.value)}>
          {param.choices.map((choice) => (
            <option>{choice}</option>
          ))}
        </select>
      </label>
    );
  }
  return (
    <>
      <NumberField
        label={label}
        value={value}
        onChange={set}
        keypad={param.slider && param.slider.low >= 0 ? "decimal" : undefined}
      />
      {param.slider && (
        <Slider
          aria-label={label}
          min={param.slider.low}
          max={param.slider.high}
          step={stepOf(param.slider, param.value)}
          value={value}
          onChange={set}
        />
      )}
    </>
  );
}

function Presets({ model }: { model: Declarations }) {
  const now = JSON.stringify(lab.params.value);
  const chosen = model.presets.find(({ values }) => JSON.stringify(lab.paramsWith(values)) === now);
  return (
    <section inert={lab.player.phase.value === "offline"}>
      <h2>{t("presets")}</h2>
      <div class="presets">
        {model.presets.map((preset) => (
          <button
            aria-pressed={preset === chosen}
            title={helpOf(preset)}
            onClick={() => lab.startWith(preset.values)}
          >
            {labelOf(preset)}
          </button>
        ))}
      </div>
      <small class="preset-help">{chosen && <Prose text={helpOf(chosen)} />}</small>
    </section>
  );
}

function Overlays({ model }: { model: Declarations }) {
  const switches = [
    { label: t("trails"), shown: showTrails, applies: model.hasPets },
    { label: modelWords()?.trace ?? t("trace"), shown: showTrace, applies: model.hasTrace },
    { label: modelWords()?.rings ?? t("rings"), shown: showRings, applies: model.hasRings },
  ].filter(({ applies }) => applies);
  if (switches.length === 0) return null;
  return (
    <section>
      <h2>{t("overlays")}</h2>
      {switches.map(({ label, shown }) => (
        <Switch label={label} checked={shown.value} onChange={(checked) => (shown.value = checked)} />
      ))}
    </section>
  );
}

export function Controls() {
  const model = lab.model.value;
  if (!model) return null;
  const phase = lab.player.phase.value;
  return (
    <div class="controls">
      {model.presets.length > 0 && <Presets model={model} />}
      {model.buttons.length > 0 && <Buttons buttons={model.buttons} />}
      <Overlays model={model} />
      {model.params.length > 0 && (
        <section inert={phase === "offline" || phase === "lost"}>
          <div class="heading">
            <h2>{t("params")}</h2>
            <button class="link" onClick={() => lab.startWith({})}>
              {t("defaults")}
            </button>
          </div>
          {model.params.map((param) => (
            <div class="param" key={param.name}>
              <Input param={param} value={lab.params.value[param.name] ?? param.value} />
              <small>
                <Prose text={helpOf(param)} /> {param.needsRestart && <em>{t("restarts")}</em>}
              </small>
            </div>
          ))}
        </section>
      )}
      <MapList model={model} />
    </div>
  );
}
