// Space, the full stop and R, wherever the focus is.
import { lab } from "./state/lab";

const TAKES_TEXT = 'input[type="text"], .cm-editor, dialog';
const USES_SPACE = 'button, a, input[type="checkbox"], select, [role="tabpanel"]';

let isUsingPointer = false;

/** A click leaves the focus on a control, but only someone who went there by Tab means to work it by keys. */
export const cameByPointer = (): boolean => isUsingPointer;

// On a layout with no Latin letters, the key in the same place stands in.
function keyOf({ key, code }: KeyboardEvent): string {
  const isOtherScript = /^\p{L}$/u.test(key) && !/\p{Script=Latin}/u.test(key);
  if (isOtherScript && code === "KeyR") return "r";
  if (isOtherScript && code === "Period") return ".";
  return key.toLowerCase();
}

function isShortcut(event: KeyboardEvent): boolean {
  const target = event.target as Element;
  const key = keyOf(event);
  if (![" ", ".", "r"].includes(key) || event.ctrlKey || event.metaKey || event.altKey) return false;
  if (target.closest(TAKES_TEXT)) return false;
  return isUsingPointer || !target.matches(key === " " ? USES_SPACE : "select");
}

function act(event: KeyboardEvent): void {
  const key = keyOf(event);
  if (key === ".") lab.player.step();
  else if (event.repeat) return;
  else if (key === "r") lab.reset();
  else lab.playOrPause();
}

export function watchShortcuts(): void {
  addEventListener("pointerdown", () => (isUsingPointer = true), { capture: true });
  addEventListener("keydown", (event) => {
    if (event.key === "Tab") isUsingPointer = false;
    if (!isShortcut(event)) return;
    event.preventDefault();
    act(event);
  });
  // A button is pressed when Space comes up.
  addEventListener("keyup", (event) => isShortcut(event) && event.preventDefault());
}
