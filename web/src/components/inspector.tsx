import { LocateFixed, X } from "lucide-preact";
import { numberText, t } from "../i18n";
import { lab } from "../state/lab";
import { IconButton } from "./icon-button";
import { PetLinks } from "./pet-links";

// A list comes as Pets writes it. Commas part its elements, so its numbers keep their decimal point.
function textOf(value: number | boolean | string | null) {
  if (typeof value === "number") return numberText(value, 4);
  return String(value ?? "∞").replace(/\d+\.\d{4,}/g, (digits) => `${Number(Number(digits).toPrecision(4))}`);
}

export function Inspector() {
  const subject = lab.inspection.subject.value;
  if (subject?.kind !== "pet") return null;
  const id = subject.id;
  const frame = lab.run.readout.value?.frame;
  const isAnswered = frame?.subject?.kind === "pet" && frame.subject.id === id;
  const pet = isAnswered ? frame.inspected : null;
  const canAnswer = lab.player.canGoOn.value || lab.player.phase.value === "finished";
  return (
    <section class="inspector glass" aria-label={t("inspect")}>
      <div class="heading">
        <h2>
          {pet?.breed} #{id}
        </h2>
        <IconButton
          icon={LocateFixed}
          label={t("follow")}
          pressed={lab.inspection.isFollowing.value}
          onClick={() => (lab.inspection.isFollowing.value = !lab.inspection.isFollowing.value)}
        />
        <IconButton icon={X} label={t("close")} onClick={() => lab.inspection.choose(null)} />
      </div>
      {isAnswered && !pet && <p>{t("gone")}</p>}
      {!isAnswered && !canAnswer && <p>{t("unreadable")}</p>}
      <dl>
        {pet?.fields.map(([name, value]) => (
          <div>
            <dt>{name}</dt>
            <dd>{textOf(value)}</dd>
          </div>
        ))}
      </dl>
      <PetLinks groups={pet?.links ?? []} />
    </section>
  );
}
