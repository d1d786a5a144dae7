// What gestures and keys do to the world: they paint it, inspect it, or move the camera.
import { computed, effect, signal } from "@preact/signals";
import { lab } from "../state/lab";
import { tool } from "../state/preferences";
import { ClickQueue, strokeOn } from "./brush";
import { Cursor } from "./cursor";
import { watchGestures, type Pixel } from "./gestures";
import { watchKeys } from "./keys";
import { REACH, subjectAt, type Reach } from "./picking";
import { clickAt } from "./sight";
import { view } from "./view";

const KEY_PAN_PX = 40;

export const isBrushing = computed(() => !!lab.model.value?.hasBrush && tool.value === "brush");

class Hands {
  readonly usesKeys = signal(false);
  private readonly cursor = new Cursor(view.camera);
  private readonly cursorMoves = signal(0);
  readonly cursorMark = computed(() => {
    if (!this.usesKeys.value) return null;
    for (const cause of [view.paintings, this.cursorMoves]) void cause.value;
    return view.shown && this.cursor.markOn(view.shown);
  });

  private readonly clicks = new ClickQueue((clicks) => lab.paint(clicks));
  /** While Enter is held. */
  private paintByKeys: ((path: Pixel[]) => void) | null = null;

  attach(element: HTMLElement): void {
    watchGestures(element, {
      beginStroke: () => this.beginStroke(),
      drag: (right, down, mustPan) => view.drag(right, down, mustPan),
      zoom: (factor, x, y) => view.zoom(factor, x, y),
      pinch: (factor, x, y, right, down) => view.pinch(factor, x, y, right, down),
      tap: (at, isShifted, isFinger) => this.tap(at, isShifted, isFinger ? REACH.finger : REACH.mouse),
    });
    watchKeys(element, {
      arrow: (right, down, isShifted) => this.arrow(right, down, isShifted),
      zoom: (factor) => view.zoom(factor, this.cursor.pixel.x, this.cursor.pixel.y),
      press: (isShifted) => this.pressEnter(isShifted),
      release: () => (this.paintByKeys = null),
      escape: () => lab.inspection.subject.value && lab.inspection.choose(null),
      goHome: () => this.goHome(),
      use: (isInUse) => (this.usesKeys.value = isInUse),
    });
    effect(() => {
      void lab.run.beginning.value;
      this.clicks.clear();
    });
    effect(() => {
      void lab.entry.value;
      this.cursor.goHome();
    });
  }

  goHome(): void {
    this.cursor.goHome();
    view.goHome();
  }

  /** It may go on from a pixel that has been `clicked` already. In 3D a drag orbits, so there is no stroke. */
  private beginStroke(clicked?: Pixel): ((path: Pixel[]) => void) | null {
    const { shown, camera } = view;
    if (!shown || !isBrushing.value || camera.is3d) return null;
    const stroke = strokeOn(shown, camera);
    if (clicked) stroke.extendTo(clicked.x, clicked.y);
    return (path) => {
      // The rest of a stroke does not spill into the next run.
      if (lab.run.owns(shown)) this.clicks.add(path.flatMap(({ x, y }) => stroke.extendTo(x, y)));
    };
  }

  private tap(at: Pixel, isShifted: boolean, reach: Reach): void {
    const { shown, camera } = view;
    if (!shown) return;
    if (isShifted || !isBrushing.value) return lab.inspection.choose(subjectAt(at, reach, shown, camera));
    const click = clickAt(at.x, at.y, shown, camera);
    if (click) this.clicks.add([click]);
  }

  // Until the cursor is aimed, the nearest pet is the likeliest thing to be meant.
  private pressEnter(isShifted: boolean): void {
    const { pixel, isAimed } = this.cursor;
    this.tap(pixel, isShifted, isAimed ? REACH.cursor : REACH.nearestPet);
    if (!isShifted) this.paintByKeys = this.beginStroke(pixel);
  }

  private arrow(right: number, down: number, isShifted: boolean): void {
    if (isShifted) this.cursor.aim();
    if (isShifted && !view.camera.is3d) this.stepCursor(right, down);
    else view.drag(-right * KEY_PAN_PX, -down * KEY_PAN_PX, isShifted);
    this.paintByKeys?.([this.cursor.pixel]);
  }

  private stepCursor(right: number, down: number): void {
    if (!view.shown) return;
    const pan = this.cursor.step(right, down, view.shown);
    if (pan.x !== 0 || pan.y !== 0) view.drag(pan.x, pan.y, true);
    this.cursorMoves.value++;
  }
}

export const hands = new Hands();
