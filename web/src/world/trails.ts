// A trail is where a pet was drawn, fading. No line joins two places, so none can cross a seam.
import { WHOLE_SCREEN, type Camera, type Viewpoint } from "./camera";
import { fillTexture, makeTexture } from "./gl";
import style from "./style.json";
import { dimmedTo, type Sheet } from "./sheet";

export class Trails {
  private readonly target: WebGLFramebuffer;
  private picture: WebGLTexture;
  private spare: WebGLTexture;
  private last: { tick: number; viewpoint: Viewpoint } | null = null;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly sheet: Sheet,
  ) {
    this.target = gl.createFramebuffer();
    this.picture = makeTexture(gl, gl.LINEAR, gl.LINEAR);
    this.spare = makeTexture(gl, gl.LINEAR, gl.LINEAR);
  }

  forget(): void {
    this.last = null;
  }

  /** Moves the trails with the world, if the camera has moved. At a new tick, fades them and adds the pets. */
  extend(tick: number, camera: Camera, paintPets: () => void): void {
    const gl = this.gl;
    if (!this.last) {
      for (const texture of [this.picture, this.spare]) {
        fillTexture(gl, texture, gl.drawingBufferWidth, gl.drawingBufferHeight);
      }
    }
    const isNewTick = tick !== this.last?.tick;
    const place = this.last ? camera.placeOfPictureFrom(this.last.viewpoint) : WHOLE_SCREEN;
    this.last = { tick, viewpoint: camera.viewpoint() };

    gl.bindFramebuffer(gl.FRAMEBUFFER, this.target);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, this.spare, 0);
    gl.clearBufferfv(gl.COLOR, 0, [0, 0, 0, 0]);
    // Scaling alone would leave a ghost, since small values round back to themselves.
    const loss = isNewTick ? -1 / 255 : 0;
    const fading = dimmedTo(isNewTick ? style.trails.kept : 1);
    this.sheet.paint(this.picture, fading, [loss, loss, loss, loss], place);
    if (isNewTick) paintPets();
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    [this.picture, this.spare] = [this.spare, this.picture];
  }

  paint(): void {
    this.sheet.paint(this.picture, dimmedTo(style.trails.opacity), [0, 0, 0, 0]);
  }
}
