import { LocateFixed, X } from "lucide-preact";
import { numberText, t } from "../i18n";
import { lab } from "../state/lab";
import { IconButton } from "./icon-button";

export function Inspector() {
  const id = lab.inspectedId.value;
  const pet = lab.run.readout.value?.frame.inspected;
  if (id === null) return null;
  return (
    <section class="inspector glass" aria-label={t("inspect")}>
      <div class="heading">
        <h2>
          {pet?.breed} #{id}
        </h2>
        <IconButton
          icon={LocateFixed}
          label={t("follow")}
          pressed={lab.isFollowing.value}
          onClick={() => (lab.isFollowing.value = !lab.isFollowing.value)}
        />
        <IconButton icon={X} label={t("close")} onClick={() => lab.inspect(null)} />
      </div>
      {!pet && <p>{t("gone")}</p>}
      <dl>
        {pet?.fields.map(([name, value]) => (
          <div>
            <dt>{name}</dt>
            <dd>{typeof value === "number" ? numberText(value, 4) : String(value ?? "∞")}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
