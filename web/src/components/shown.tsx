// The lines that the model's `show` prints. It follows the newest, unless the reader has scrolled back.
import { computed } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../i18n";
import { reader } from "../manual/reader";
import { lab } from "../state/lab";
import { isNarrow } from "../state/device";
import { tab } from "../state/preferences";

/** Their place under the world is out of sight while one edits on a phone, or with the manual open. */
const isUnderCode = computed(() => tab.value === "code" && (isNarrow.value || reader.isOpen.value));

export const Shown = () => (isUnderCode.value ? null : <Lines />);
export const ShownUnderCode = () => (isUnderCode.value ? <Lines /> : null);

function Lines() {
  const lines = lab.run.shown.value;
  const holder = useRef<HTMLPreElement>(null);
  const isAtEnd = useRef(true);
  useLayoutEffect(() => {
    // A new run begins with no lines, and is followed again.
    if (lines.length === 0) isAtEnd.current = true;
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
