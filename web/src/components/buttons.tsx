// A button for each that the model declares.
import type { Button } from "../engine/protocol";
import { helpOf, labelOf, t } from "../i18n";
import { lab } from "../state/lab";
import { Prose } from "./prose";

export function Buttons({ buttons }: { buttons: Button[] }) {
  return (
    <section>
      <h2>{t("buttons")}</h2>
      {buttons.map((button) => (
        <div class="model-button" key={button.name}>
          {/* Not `disabled`, which would drop the keyboard's focus when a press ends the run. */}
          <button aria-disabled={!lab.player.canChange.value} onClick={() => lab.press(button.name)}>
            {labelOf(button)}
          </button>
          <small>
            <Prose text={helpOf(button)} />
          </small>
        </div>
      ))}
    </section>
  );
}
