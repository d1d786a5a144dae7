// The keys of the focused world.

export interface Keys {
  /** Each of `right` and `down` is -1, 0 or 1. */
  arrow(right: number, down: number, isShifted: boolean): void;
  zoom(factor: number): void;
  press(isShifted: boolean): void;
  release(): void;
  escape(): void;
  goHome(): void;
  /** Whether the user is working the world by keys. */
  use(isInUse: boolean): void;
}

const ARROWS: Record<string, [right: number, down: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Says whether the key means anything. */
function act({ key, shiftKey, repeat }: KeyboardEvent, on: Keys): boolean {
  const arrow = ARROWS[key];
  if (arrow) on.arrow(...arrow, shiftKey);
  else if (key === "+" || key === "=") on.zoom(1.25);
  else if (key === "-") on.zoom(0.8);
  else if (key === "0") on.goHome();
  else if (key === "Enter" && !repeat) on.press(shiftKey);
  else return key === "Enter";
  return true;
}

export function watchKeys(element: HTMLElement, on: Keys): void {
  element.onkeydown = (event) => {
    if (event.key === "Escape") on.escape();
    if (event.ctrlKey || event.metaKey || event.altKey || !act(event, on)) return;
    on.use(true);
    event.preventDefault();
  };
  element.onkeyup = ({ key }) => void (key === "Enter" && on.release());
  element.onfocus = () => on.use(element.matches(":focus-visible"));
  element.onblur = () => {
    on.release();
    on.use(false);
  };
  element.addEventListener("pointerdown", () => on.use(false));
}
