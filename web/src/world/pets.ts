// Draws placed pets. A shape is two triangles, since a graphics card may cap the size of a point, or drop one
// whose centre is out of view. Neither can show on a dot, so a great crowd still costs one vertex a pet.
import dotFragment from "./dot.frag?raw";
import dotVertex from "./dot.vert?raw";
import { Program, fillWithRecords, makeTexture } from "./gl";
import style from "./style.json";
import { DOT_BYTES, SHAPES_IN_A_ROW, type PetPlacement } from "./pet-placement";
import shapeFragment from "./shape.frag?raw";
import shapeVertex from "./shape.vert?raw";

const CORNERS = style.shapes.flatMap(({ corners }) => corners);
const cornersBefore = (shape: number) =>
  style.shapes.slice(0, shape).flatMap(({ corners }) => corners).length;
const OUTLINES = style.shapes.map((_, shape) => [cornersBefore(shape), cornersBefore(shape + 1)]);

export class Pets {
  private readonly dot: Program;
  private readonly shape: Program;
  private readonly dots: WebGLVertexArrayObject;
  // Vertices look their pets up here. Instancing would be simpler, but is very slow without a graphics card.
  private readonly shapes: WebGLTexture;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly placement: PetPlacement,
  ) {
    this.dot = new Program(gl, dotVertex, dotFragment);
    this.dots = gl.createVertexArray();
    gl.bindVertexArray(this.dots);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 3, gl.FLOAT, false, DOT_BYTES, 0);
    gl.enableVertexAttribArray(1);
    gl.vertexAttribPointer(1, 4, gl.UNSIGNED_BYTE, true, DOT_BYTES, 12);

    this.shape = new Program(
      gl,
      shapeVertex.replace("SHAPE_COUNT", `${OUTLINES.length}`),
      shapeFragment.replace("CORNER_COUNT", `${CORNERS.length}`),
    );
    this.shapes = makeTexture(gl, gl.NEAREST, gl.NEAREST);
    const uniform = this.shape.use();
    gl.uniform2iv(uniform("outlines"), OUTLINES.flat());
    gl.uniform2fv(uniform("corners"), CORNERS.flat());
  }

  upload(): void {
    const gl = this.gl;
    const { dots, shapes } = this.placement;
    gl.bufferData(
      gl.ARRAY_BUFFER,
      new Uint8Array(dots.data.buffer, 0, dots.count * DOT_BYTES),
      gl.STREAM_DRAW,
    );
    const rows = Math.ceil(shapes.count / SHAPES_IN_A_ROW);
    fillWithRecords(gl, this.shapes, rows, new Uint32Array(shapes.data.buffer));
  }

  /** At that share of their size. */
  paint(share: number): void {
    const gl = this.gl;
    const { dots, shapes } = this.placement;
    if (dots.count > 0) {
      this.use(this.dot, share * style.pets.dotSide);
      gl.bindVertexArray(this.dots);
      gl.drawArrays(gl.POINTS, 0, dots.count);
    }
    if (shapes.count > 0) {
      this.use(this.shape, share);
      gl.bindVertexArray(null);
      gl.bindTexture(gl.TEXTURE_2D, this.shapes);
      gl.drawArrays(gl.TRIANGLES, 0, 6 * shapes.count);
    }
  }

  private use(program: Program, share: number): void {
    const uniform = program.use();
    this.gl.uniform2f(uniform("screen"), this.placement.width, this.placement.height);
    this.gl.uniform1f(uniform("share"), share);
  }
}
