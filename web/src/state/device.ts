// What the browser says of the user's screen and pointer.
import { signal, type ReadonlySignal } from "@preact/signals";

function mediaSignal(condition: string): ReadonlySignal<boolean> {
  const query = matchMedia(condition);
  const matches = signal(query.matches);
  query.onchange = () => (matches.value = query.matches);
  return matches;
}

/** Whether the page has the layout of styles/phone.css. */
export const isNarrow = mediaSignal("(max-width: 820px), (max-height: 520px)");
export const isSystemDark = mediaSignal("(prefers-color-scheme: dark)");
export const hasFingers = mediaSignal("(pointer: coarse)");
