// Draws a frame's links, and over them those that the inspector marks. A stroke is two triangles, since WebGL's
// own lines have one width and rough edges.
import { clamp } from "../clamp";
import type { Frame } from "../engine/frame";
import type { Camera } from "./camera";
import { Program, fillWithRecords, makeTexture } from "./gl";
import { highlightsOf } from "./highlights";
import { LinkPlacement } from "./link-placement";
import fragment from "./stroke.frag?raw";
import vertex from "./stroke.vert?raw";
import { STROKES_IN_A_ROW, Strokes } from "./strokes";

export class Links {
  private readonly program: Program;
  private readonly records: WebGLTexture;
  private readonly thin = new Strokes();
  private readonly wide = new Strokes();

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.program = new Program(gl, vertex, fragment);
    this.records = makeTexture(gl, gl.NEAREST, gl.NEAREST);
  }

  paint(frame: Frame, camera: Camera, density: number): void {
    if (frame.links === 0 && frame.linkCount === 0) return;
    const gl = this.gl;
    const placement = new LinkPlacement(frame, camera, density);
    if (camera.seesGroundOf(frame)) this.clipToWorld(frame, camera);
    for (const links of [frame.linkBytes, highlightsOf(frame)]) {
      placement.place(links, this.thin, this.wide);
      this.paintStrokes(this.thin, placement);
      this.paintStrokes(this.wide, placement);
    }
    gl.disable(gl.SCISSOR_TEST);
  }

  private clipToWorld({ world }: Frame, camera: Camera): void {
    const gl = this.gl;
    const pixel = (place: number, side: number) => Math.round(((1 + clamp(place, -1, 1)) * side) / 2);
    const [left, bottom, right, top] = camera.rectangleOf(world);
    const x = pixel(left, gl.drawingBufferWidth);
    const y = pixel(bottom, gl.drawingBufferHeight);
    gl.scissor(x, y, pixel(right, gl.drawingBufferWidth) - x, pixel(top, gl.drawingBufferHeight) - y);
    gl.enable(gl.SCISSOR_TEST);
  }

  private paintStrokes({ count, words, opacity }: Strokes, { width, height }: LinkPlacement): void {
    if (count === 0) return;
    const gl = this.gl;
    const uniform = this.program.use();
    gl.uniform2f(uniform("screen"), width, height);
    gl.uniform1f(uniform("opacity"), opacity);
    fillWithRecords(gl, this.records, Math.ceil(count / STROKES_IN_A_ROW), words);
    gl.bindVertexArray(null);
    gl.drawArrays(gl.TRIANGLES, 0, 6 * count);
  }
}
