import { LocateFixed, X } from "lucide-preact";
import { useRef } from "preact/hooks";
import type { Subject } from "../engine/protocol";
import { numberText, t } from "../i18n";
import { canMove, keyOfSubject } from "../state/inspection";
import { lab } from "../state/lab";
import { IconButton } from "./icon-button";
import { Relatives, nameOf } from "./relatives";

// A list comes as Pets writes it. Commas part its elements, so its numbers keep their decimal point.
function textOf(value: number | boolean | string | null) {
  if (typeof value === "number") return numberText(value, 4);
  return String(value ?? "∞").replace(/\d+\.\d{4,}/g, (digits) => `${Number(Number(digits).toPrecision(4))}`);
}

const focusWorld = () => document.querySelector<HTMLElement>(".world")?.focus({ preventScroll: true });

function close(): void {
  lab.inspection.choose(null);
  focusWorld();
}

export function Inspector() {
  const panel = useRef<HTMLElement>(null);
  const { isFollowing, subject: chosen } = lab.inspection;
  const subject = chosen.value;
  if (!subject) return null;
  const frame = lab.run.readout.value?.frame;
  const isAnswered = !!frame?.subject && keyOfSubject(frame.subject) === keyOfSubject(subject);
  const agent = isAnswered ? frame.inspected : null;
  const canAnswer = lab.player.canChange.value;
  // The chip that was pressed is about to go, and would take the focus with it.
  const choose = (relative: Subject) => {
    panel.current?.focus({ preventScroll: true });
    panel.current?.scrollTo(0, 0);
    lab.inspection.choose(relative);
  };
  return (
    <section
      class="inspector glass"
      ref={panel}
      tabIndex={-1}
      aria-label={t("inspect")}
      data-has-relatives={lab.model.value?.hasPatches || !!frame?.linkCount || undefined}
      onKeyDown={({ key }) => key === "Escape" && close()}
    >
      <div class="heading">
        <h2 aria-live="polite">{nameOf(subject, agent)}</h2>
        {canMove(subject) && (
          <IconButton
            icon={LocateFixed}
            label={t("follow")}
            pressed={isFollowing.value}
            onClick={() => (isFollowing.value = !isFollowing.value)}
          />
        )}
        <IconButton icon={X} label={t("close")} onClick={close} />
      </div>
      {isAnswered && !agent && <p>{t("gone")}</p>}
      {!isAnswered && !canAnswer && <p>{t("unreadable")}</p>}
      <dl>
        {agent?.fields.map(([name, value]) => (
          <div>
            <dt>{name}</dt>
            <dd>{textOf(value)}</dd>
          </div>
        ))}
      </dl>
      {agent && <Relatives of={agent} kind={subject.kind} choose={choose} />}
    </section>
  );
}
