// Copies a link to the open model. It is also shown, for a browser that keeps its clipboard shut.
import { Link } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import { copyComingText } from "../clipboard";
import { t } from "../i18n";
import { makeLink, type Outgoing } from "../share/outgoing";
import { lab } from "../state/lab";
import { CopyNotes } from "./copy-notes";

export function ShareMenu() {
  const menu = useRef<HTMLDivElement>(null);
  const [shown, setShown] = useState<(Outgoing & { isCopied?: boolean }) | null>(null);
  const share = async () => {
    // This click closes it.
    if (menu.current?.matches(":popover-open")) return;
    setShown(null);
    const making = makeLink();
    const copying = copyComingText(making.then(({ link }) => link));
    const made = await making;
    setShown(made);
    const isCopied = await copying;
    setShown((latest) => (latest === made ? { ...made, isCopied } : latest));
  };
  return (
    <>
      <button
        class="share"
        popovertarget="share"
        title={t("share")}
        disabled={!lab.entry.value}
        onClick={share}
      >
        <Link size={16} aria-hidden />
        <span>{t("share")}</span>
      </button>
      <div id="share" class="menu" popover="auto" ref={menu}>
        <p>{t("linkHolds")}</p>
        <input
          type="text"
          readOnly
          aria-label={t("sharedLink")}
          value={shown?.link ?? ""}
          onFocus={(event) => event.currentTarget.select()}
        />
        <CopyNotes isCopied={shown?.isCopied} refusal={t("linkNotCopied")} notes={shown?.notes} />
      </div>
    </>
  );
}
