// Mouse, touch and keys, as the few things that they can mean.

export interface Gestures {
  drag(right: number, down: number, isShifted: boolean): void;
  zoom(factor: number, x: number, y: number): void;
  /** Two fingers have spread by `factor`, and their middle has moved by (right, down) to (x, y). */
  pinch(factor: number, x: number, y: number, right: number, down: number): void;
  /** `reach` is how far from the point, in pixels, a pet may be picked. */
  tap(x: number, y: number, isShifted: boolean, reach: number): void;
  goHome(): void;
}

const SLOP_PX = 4;
const KEY_STEP_PX = 40;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

function watchPointers(element: HTMLElement, on: Gestures): void {
  const down = new Map<number, { x: number; y: number }>();
  let isDrag = false;
  element.onpointerdown = (event) => {
    element.setPointerCapture(event.pointerId);
    down.set(event.pointerId, { x: event.offsetX, y: event.offsetY });
    isDrag = down.size > 1 || event.button !== 0;
  };
  element.onpointermove = ({ pointerId, offsetX: x, offsetY: y, shiftKey }) => {
    const last = down.get(pointerId);
    if (!last || (!isDrag && Math.hypot(x - last.x, y - last.y) < SLOP_PX)) return;
    isDrag = true;
    const other = [...down.values()].find((finger) => finger !== last);
    if (other) {
      const gap = Math.hypot(last.x - other.x, last.y - other.y) || 1;
      const factor = (Math.hypot(x - other.x, y - other.y) || 1) / gap;
      on.pinch(factor, (x + other.x) / 2, (y + other.y) / 2, (x - last.x) / 2, (y - last.y) / 2);
    } else {
      on.drag(x - last.x, y - last.y, shiftKey);
    }
    down.set(pointerId, { x, y });
  };
  element.onpointerup = (event) => {
    if (down.delete(event.pointerId) && !isDrag) on.tap(event.offsetX, event.offsetY, event.shiftKey, 40);
  };
  element.onpointercancel = (event) => down.delete(event.pointerId);
}

function watchKeys(element: HTMLElement, on: Gestures): void {
  element.onkeydown = (event) => {
    const { key, shiftKey } = event;
    const middle = [element.clientWidth / 2, element.clientHeight / 2] as const;
    const arrow = ARROWS[key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow) on.drag(arrow[0] * KEY_STEP_PX, arrow[1] * KEY_STEP_PX, shiftKey);
    else if (key === "+" || key === "=") on.zoom(1.25, ...middle);
    else if (key === "-") on.zoom(0.8, ...middle);
    else if (key === "Enter") on.tap(...middle, shiftKey, Infinity);
    else if (key === "0") on.goHome();
    else return;
    event.preventDefault();
  };
}

export function watchGestures(element: HTMLElement, on: Gestures): void {
  watchPointers(element, on);
  watchKeys(element, on);
  const onWheel = (event: WheelEvent) => {
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 30;
    on.zoom(Math.exp(-pixels / (event.ctrlKey ? 100 : 500)), event.offsetX, event.offsetY);
  };
  element.addEventListener("wheel", onWheel, { passive: false });
}
