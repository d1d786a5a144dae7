// Draws a texture on a rectangle of the screen.
import { mat4 } from "gl-matrix";
import { WHOLE_SCREEN, type Rectangle } from "./camera";
import { Program } from "./gl";
import fragment from "./sheet.frag?raw";
import vertex from "./sheet.vert?raw";

export type Rgba = [number, number, number, number];

export const dimmedTo = (share: number): mat4 => mat4.multiplyScalar(mat4.create(), mat4.create(), share);

export class Sheet {
  private readonly program: Program;

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.program = new Program(gl, vertex, fragment);
  }

  /** Each pixel is `mixing * texel + paint`, which can copy, dim, reorder channels or fill. */
  paint(picture: WebGLTexture, mixing: mat4, paint: Rgba, place: Rectangle = WHOLE_SCREEN): void {
    const gl = this.gl;
    const uniform = this.program.use();
    gl.bindVertexArray(null);
    gl.bindTexture(gl.TEXTURE_2D, picture);
    gl.uniform4fv(uniform("rectangle"), place);
    gl.uniformMatrix4fv(uniform("mixing"), false, mixing);
    gl.uniform4fv(uniform("paint"), paint);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  }
}
