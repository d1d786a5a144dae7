// The lines that the model's `show` prints. It follows the newest, unless the reader has scrolled back.
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../i18n";
import { lab } from "../state/lab";

export function Shown() {
  const lines = lab.run.shown.value;
  const holder = useRef<HTMLPreElement>(null);
  const isAtEnd = useRef(true);
  useLayoutEffect(() => {
    if (holder.current && isAtEnd.current) holder.current.scrollTop = holder.current.scrollHeight;
  }, [lines]);

  if (lines.length === 0) return null;
  const noteScroll = ({ currentTarget: box }: { currentTarget: HTMLElement }) => {
    isAtEnd.current = box.scrollTop + box.clientHeight >= box.scrollHeight - 4;
  };
  return (
    <pre class="shown" role="region" aria-label={t("shown")} tabIndex={0} ref={holder} onScroll={noteScroll}>
      {lines.join("\n")}
    </pre>
  );
}
