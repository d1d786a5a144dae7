// Says why the world is not moving, and offers the way on.
import { t } from "../i18n";
import { lab } from "../state/lab";
import { tab } from "../state/preferences";
import { view } from "../world/view";
import { openGallery } from "./gallery";

interface News {
  text: string;
  action?: [label: string, run: () => void];
}

function showCode(): News["action"] {
  return tab.value === "code" ? undefined : [t("showCode"), () => (tab.value = "code")];
}

function failure(): News {
  const error = lab.run.error.value;
  const text = error?.diagnostics[0]?.message ?? error?.message ?? "";
  return {
    text: lab.marks.mistake.value ? `${t("mistake")} ${t("lastGoodFailed")} ${text}` : text,
    action: showCode(),
  };
}

function riskToWork(): News | null {
  const id = lab.entry.value?.id;
  if (id && (lab.library.find(id)?.isDeleted ?? true))
    return { text: t("openIsDeleted"), action: [t("restoreModel"), () => lab.saveOwn()] };
  if (!lab.library.isSafe.value) return { text: t("modelUnsaved"), action: [t("gallery"), openGallery] };
  return lab.isSafe.value ? null : { text: t("unsaved"), action: showCode() };
}

function news(): News | null {
  const { phase, isSlow } = lab.player.state.value;
  const trouble = lab.channel.trouble.value;
  const reset: News["action"] = [t("reset"), () => lab.reset()];
  if (trouble === "noWebAssembly") return { text: t(trouble) };
  if (trouble) return { text: t(trouble), action: [t("reconnect"), () => lab.channel.connect()] };
  if (phase === "lost") return { text: t("lost"), action: [t("replay"), () => lab.replay()] };
  if (isSlow) return { text: t("stalled"), action: [t("stop"), () => lab.player.stop()] };
  if (phase === "failed") return failure();
  // While someone types there is often a mistake, which must not hide that their work is at risk.
  const risk = riskToWork();
  if (risk) return risk;
  if (lab.marks.mistake.value) return { text: t("mistake"), action: showCode() };
  if (phase === "stopped" || phase === "finished") return { text: t(phase), action: reset };
  if (lab.refusal.value)
    return { text: lab.refusal.value, action: [t("close"), () => (lab.refusal.value = null)] };
  return view.canDraw.value ? null : { text: t("noWebGl") };
}

export function Banner() {
  const shown = news();
  if (!shown) return null;
  return (
    <div class="banner glass" role="alert">
      <span>{shown.text}</span>
      {shown.action && <button onClick={shown.action[1]}>{shown.action[0]}</button>}
    </div>
  );
}
