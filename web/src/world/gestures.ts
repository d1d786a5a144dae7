// The mouse, the pen and fingers, as the few things that they can mean.

export interface Pixel {
  x: number;
  y: number;
}

export interface Gestures {
  /** A way to paint along a drag; or null if a plain drag moves the camera. */
  beginStroke(): ((path: Pixel[]) => void) | null;
  /** A plain drag orbits a 3D world, and one that `mustPan` does not. */
  drag(right: number, down: number, mustPan: boolean): void;
  zoom(factor: number, x: number, y: number): void;
  /** Two fingers have spread by `factor`, and their middle has moved by (right, down) to (x, y). */
  pinch(factor: number, x: number, y: number, right: number, down: number): void;
  tap(at: Pixel, isShifted: boolean, isFinger: boolean): void;
}

/** A press that strays no further than this is a tap. */
const SLOP_PX = { mouse: 4, finger: 8 };
/** Two fingers never land at once, so the first paints nothing until it has gone this far, for this long. */
const LONE_FINGER = { pixels: 24, ms: 120 };

const gapBetween = (a: Pixel, b: Pixel) => Math.hypot(a.x - b.x, a.y - b.y);

/** All that happens from the first pointer's going down to the last one's coming up. */
class Press {
  readonly pointers = new Map<number, Pixel>();
  private readonly isFinger: boolean;
  private paint: ((path: Pixel[]) => void) | null;
  private unpainted: Pixel[];
  private isTap = true;
  private mayBecomePinch: boolean;

  constructor(
    private readonly first: PointerEvent,
    private readonly start: Pixel,
    private readonly on: Gestures,
  ) {
    this.isFinger = this.mayBecomePinch = first.pointerType === "touch";
    this.paint = first.button === 0 && !first.shiftKey ? on.beginStroke() : null;
    this.unpainted = [start];
    this.pointers.set(first.pointerId, start);
  }

  get movesCamera(): boolean {
    return !this.isTap && !this.paint;
  }

  add({ pointerId }: PointerEvent, at: Pixel): void {
    this.pointers.set(pointerId, at);
    this.isTap = false;
    this.paint = null;
  }

  move(event: PointerEvent, at: Pixel, path: Pixel[]): void {
    const last = this.pointers.get(event.pointerId);
    const strayed = gapBetween(at, this.start);
    if (!last || (this.isTap && strayed < SLOP_PX[this.isFinger ? "finger" : "mouse"])) return;
    this.isTap = false;
    const other = [...this.pointers.values()].find((finger) => finger !== last);
    this.pointers.set(event.pointerId, at);
    const [right, down] = [at.x - last.x, at.y - last.y];
    if (other) {
      const factor = (gapBetween(at, other) || 1) / (gapBetween(last, other) || 1);
      this.on.pinch(factor, (at.x + other.x) / 2, (at.y + other.y) / 2, right / 2, down / 2);
    } else if (this.paint) {
      const lasted = event.timeStamp - this.first.timeStamp;
      if (strayed >= LONE_FINGER.pixels && lasted >= LONE_FINGER.ms) this.mayBecomePinch = false;
      this.unpainted.push(...path);
      if (!this.mayBecomePinch) this.paint(this.unpainted.splice(0));
    } else {
      this.on.drag(right, down, event.shiftKey || this.first.button !== 0);
    }
  }

  lift({ pointerId, shiftKey }: PointerEvent, at: Pixel): void {
    if (!this.pointers.delete(pointerId)) return;
    if (!this.isTap) this.paint?.(this.unpainted);
    else if (this.first.button === 0) this.on.tap(at, shiftKey, this.isFinger);
  }
}

function watchPointers(element: HTMLElement, on: Gestures): void {
  let press: Press | null = null;
  const pixelOf = ({ clientX, clientY }: PointerEvent): Pixel => {
    const { left, top } = element.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };
  const settle = () => {
    if (press?.pointers.size === 0) press = null;
    element.toggleAttribute("data-grabbed", !!press?.movesCamera);
  };
  element.onpointerdown = (event) => {
    element.setPointerCapture(event.pointerId);
    if (press && !press.pointers.has(event.pointerId)) press.add(event, pixelOf(event));
    else press = new Press(event, pixelOf(event), on);
  };
  element.onpointermove = (event) => {
    if (!press) return;
    // A busy page hears of a curve in one event. Only secure pages are told of the points within it.
    const within = event.getCoalescedEvents?.() ?? [];
    press.move(event, pixelOf(event), [...within, event].map(pixelOf));
    settle();
  };
  element.onpointerup = (event) => {
    press?.lift(event, pixelOf(event));
    settle();
  };
  element.onlostpointercapture = (event) => {
    press?.pointers.delete(event.pointerId);
    settle();
  };
  // The right and middle buttons pan, so they open no menu and start no scrolling.
  element.oncontextmenu = (event) => event.preventDefault();
  element.onmousedown = (event) => void (event.button === 1 && event.preventDefault());
}

export function watchGestures(element: HTMLElement, on: Gestures): void {
  watchPointers(element, on);
  const onWheel = (event: WheelEvent) => {
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 30;
    on.zoom(Math.exp(-pixels / (event.ctrlKey ? 100 : 500)), event.offsetX, event.offsetY);
  };
  element.addEventListener("wheel", onWheel, { passive: false });
}
