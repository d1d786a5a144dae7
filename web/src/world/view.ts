// The world on screen: joins the lab's frames, the camera and the two canvases.
import { effect, signal } from "@preact/signals";
import type { Frame } from "../engine/frame";
import { canMove } from "../state/inspection";
import { lab } from "../state/lab";
import { showRings, showTrace, showTrails } from "../state/preferences";
import { Camera } from "./camera";
import style from "./style.json";
import { Overlay } from "./overlay";
import { pacer } from "../pacer";
import { Painter } from "./painter";
import { showsAnything } from "./sight";

/** The picture under the overlay may cost far more, and stays on the screen until it is painted again. */
type Layers = "overlay" | "both";

class WorldView {
  readonly canDraw = signal(true);
  readonly camera = new Camera();
  /** The frame on the screen. */
  shown: Frame | null = null;
  /** Counts the times that the world has been painted, for what must move with it. */
  readonly paintings = signal(0);
  private readonly picture = document.createElement("canvas");
  private readonly lines = document.createElement("canvas");
  private painter?: Painter;
  private overlay?: Overlay;
  private due: Layers | null = null;
  /** The camera is where a pet led it, which means nothing in another run. */
  private hasFollowed = false;

  attach(element: HTMLElement): void {
    element.prepend(this.picture, this.lines);
    const pen = this.lines.getContext("2d");
    if (pen) this.overlay = new Overlay(pen, this.camera);
    this.startPainter();
    this.picture.addEventListener("webglcontextlost", (event) => event.preventDefault());
    this.picture.addEventListener("webglcontextrestored", () => this.startPainter());
    new ResizeObserver(() => this.resize(element)).observe(element);
    effect(() => {
      for (const cause of [lab.run.frame, lab.inspection.isFollowing, showTrails]) void cause.value;
      this.paintSoon();
    });
    effect(() => {
      for (const cause of [showRings, showTrace]) void cause.value;
      this.paintSoon("overlay");
    });
    // A label may be the first text to need a font, which then arrives after it is drawn.
    document.fonts.addEventListener("loadingdone", () => this.paintSoon("overlay"));
  }

  zoom(factor: number, x?: number, y?: number): void {
    this.camera.zoomBy(factor, x, y);
    this.moved();
  }

  drag(right: number, down: number, mustPan: boolean): void {
    if (this.camera.is3d && !mustPan) {
      this.camera.orbit(right, down);
    } else {
      lab.inspection.isFollowing.value = false;
      this.camera.pan(right, down);
    }
    this.moved();
  }

  // Two fingers never stay quite centred as they spread, and that must not end a follow.
  pinch(factor: number, x: number, y: number, right: number, down: number): void {
    if (!lab.inspection.isFollowing.value) this.camera.pan(right, down);
    this.zoom(factor, x, y);
  }

  goHome(): void {
    lab.inspection.isFollowing.value = false;
    this.hasFollowed = false;
    this.camera.goHome();
    this.moved();
  }

  snapshot(): Promise<Blob | null> {
    this.paint();
    const both = document.createElement("canvas");
    both.width = this.picture.width;
    both.height = this.picture.height;
    for (const layer of [this.picture, this.lines]) both.getContext("2d")?.drawImage(layer, 0, 0);
    return new Promise((done) => both.toBlob(done));
  }

  private startPainter(): void {
    const gl = this.picture.getContext("webgl2", { alpha: false, antialias: false, depth: false });
    this.canDraw.value = gl !== null;
    if (gl) this.painter = new Painter(gl);
    this.paintSoon();
  }

  private resize({ clientWidth, clientHeight }: HTMLElement): void {
    this.camera.width = Math.max(clientWidth, 1);
    this.camera.height = Math.max(clientHeight, 1);
    for (const canvas of [this.picture, this.lines]) {
      canvas.width = Math.round(this.camera.width * devicePixelRatio);
      canvas.height = Math.round(this.camera.height * devicePixelRatio);
    }
    this.camera.update();
    this.painter?.forgetTrails();
    this.paint();
  }

  private moved(): void {
    this.painter?.forgetTrails();
    this.paintSoon();
  }

  private paintSoon(layers: Layers = "both"): void {
    if (!this.due) pacer.whenReady(() => this.paintWhatIsDue());
    if (this.due !== "both") this.due = layers;
  }

  private paintWhatIsDue(): void {
    const { due } = this;
    this.due = null;
    if (due === "both") this.paint();
    else this.paintOverlay();
  }

  private paint(): void {
    const frame = lab.run.frame.value;
    if (frame) this.aimAt(frame);
    this.shown = frame;
    this.painter?.paint(frame, this.camera, showTrails.value);
    this.paintOverlay();
    this.paintings.value++;
  }

  private paintOverlay(): void {
    this.overlay?.paint(this.shown, {
      rings: showRings.value && !!lab.model.value?.hasRings,
      trace: showTrace.value ? lab.run.trace : [],
    });
  }

  private aimAt(frame: Frame): void {
    const { camera, shown } = this;
    const isNewRun = frame.run !== shown?.run;
    if (isNewRun) this.painter?.forgetTrails();
    if (frame.dimensions !== shown?.dimensions) {
      camera.is3d = frame.dimensions === 3;
      camera.goHome();
    }
    camera.isBounded = !frame.isOpen;
    if (frame !== shown) camera.frame(frame.focus, isNewRun ? 1 : style.camera.easing);
    if (isNewRun && !this.suitsNewRun(frame)) {
      camera.showAll();
      this.hasFollowed = false;
    }
    if (lab.inspection.isFollowing.value && frame.inspected && canMove(frame.subject)) {
      camera.lookAt(frame.inspected.position);
      this.hasFollowed = true;
    }
  }

  // A close view is worth keeping from run to run, as when the code is being edited, if it still shows something.
  private suitsNewRun(frame: Frame): boolean {
    const isSameWorld = JSON.stringify(frame.world) === JSON.stringify(this.shown?.world);
    return isSameWorld && !this.hasFollowed && showsAnything(frame, this.camera);
  }
}

export const view = new WorldView();
