// Says why the world is not moving, and offers the way on.
import { t } from "../i18n";
import { lab } from "../state/lab";
import { tab } from "../state/preferences";
import { view } from "../world/view";

interface News {
  text: string;
  action?: [label: string, run: () => void];
}

function news(): News | null {
  const problem = lab.problem.value;
  const link = lab.link.value;
  const reset: News["action"] = [t("reset"), () => lab.reset()];
  if (link === "closed" || link === "full")
    return { text: t(link), action: [t("reconnect"), () => lab.connect()] };
  if (!view.canDraw.value) return { text: t("noWebGl") };
  if (lab.isStalled.value) return { text: t("stalled"), action: [t("stop"), () => lab.stop()] };
  if (problem?.kind === "stopped") return { text: t("stopped"), action: reset };
  if (problem?.kind === "request")
    return { text: problem.message, action: [t("close"), () => (lab.problem.value = null)] };
  if (problem) {
    const text =
      problem.kind === "compile" ? t("mistake") : (problem.diagnostics[0]?.message ?? problem.message);
    return { text, action: tab.value === "code" ? undefined : [t("showCode"), () => (tab.value = "code")] };
  }
  return lab.run.readout.value?.frame.finished ? { text: t("finished"), action: reset } : null;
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
