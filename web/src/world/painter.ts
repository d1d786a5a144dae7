// Draws patches, links, trails and pets with WebGL2. src/render draws the same, also by style.json's figures.
import type { Frame } from "../engine/frame";
import type { Camera } from "./camera";
import { fillTexture, makeTexture } from "./gl";
import { Ground } from "./ground";
import { channelsOf, groundOf, surroundOf } from "./ink";
import { Links } from "./links";
import style from "./style.json";
import { pacer } from "../pacer";
import { Pets } from "./pets";
import { PetPlacement } from "./pet-placement";
import { Sheet, dimmedTo, type Rgba } from "./sheet";
import { Trails } from "./trails";

function rgba(color: number): Rgba {
  const [red, green, blue] = channelsOf(color);
  return [red / 255, green / 255, blue / 255, 1];
}

export class Painter {
  private readonly placement = new PetPlacement();
  private readonly sheet: Sheet;
  private readonly ground: Ground;
  private readonly links: Links;
  private readonly trails: Trails;
  private readonly pets: Pets;
  private readonly blank: WebGLTexture;

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.sheet = new Sheet(gl);
    this.ground = new Ground(gl, this.sheet);
    this.links = new Links(gl);
    this.trails = new Trails(gl, this.sheet);
    this.pets = new Pets(gl, this.placement);
    this.blank = makeTexture(gl, gl.NEAREST, gl.NEAREST);
    fillTexture(gl, this.blank, 1, 1);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  forgetTrails(): void {
    this.trails.forget();
  }

  paint(frame: Frame | null, camera: Camera, withTrails: boolean): void {
    const gl = this.gl;
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    const hasGround = frame && camera.seesGroundOf(frame);
    gl.clearColor(...rgba(hasGround ? surroundOf(frame) : groundOf(frame)));
    gl.clear(gl.COLOR_BUFFER_BIT);
    if (!frame) return;
    if (hasGround) this.paintGround(frame, camera);

    const density = gl.drawingBufferWidth / camera.width;
    this.links.paint(frame, camera, density);
    this.placement.place(frame, camera, density);
    this.pets.upload();
    if (withTrails) {
      this.trails.extend(frame.tick, camera, () => this.pets.paint(style.trails.size));
      this.trails.paint();
    } else {
      this.trails.forget();
    }
    this.pets.paint(1);
    pacer.watch(gl);
  }

  private paintGround(frame: Frame, camera: Camera): void {
    if (frame.patchColors.length > 0) this.ground.paint(frame, camera);
    else this.sheet.paint(this.blank, dimmedTo(0), rgba(groundOf(frame)), camera.rectangleOf(frame.world));
  }
}
