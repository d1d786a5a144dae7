// Draws a flat world's patches, in tiles that any graphics card can hold.
import { mat4 } from "gl-matrix";
import type { Frame } from "../engine/frame";
import type { Box, Point } from "../engine/protocol";
import type { Camera } from "./camera";
import { MOST_TEXELS, fillTexture, makeTexture } from "./gl";
import type { Sheet } from "./sheet";

const SWAP_RED_AND_BLUE = mat4.fromValues(0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);

export class Ground {
  private readonly textures: WebGLTexture[] = [];
  private tiles: { texture: WebGLTexture; box: Box }[] = [];
  private uploaded?: Frame;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly sheet: Sheet,
  ) {}

  paint(frame: Frame, camera: Camera): void {
    if (frame !== this.uploaded) this.upload(frame);
    for (const { texture, box } of this.tiles) {
      this.sheet.paint(texture, SWAP_RED_AND_BLUE, [0, 0, 0, 1], camera.rectangleOf(box));
    }
  }

  private upload(frame: Frame): void {
    const gl = this.gl;
    const { low, high } = frame.world;
    const [columns, rows] = frame.patches;
    const cornerAt = (column: number, row: number): Point => [
      low[0] + ((high[0] - low[0]) * column) / columns,
      low[1] + ((high[1] - low[1]) * row) / rows,
      0,
    ];
    this.uploaded = frame;
    this.tiles = [];
    gl.pixelStorei(gl.UNPACK_ROW_LENGTH, columns);
    for (let row = 0; row < rows; row += MOST_TEXELS) {
      for (let column = 0; column < columns; column += MOST_TEXELS) {
        const width = Math.min(columns - column, MOST_TEXELS);
        const height = Math.min(rows - row, MOST_TEXELS);
        const texture = (this.textures[this.tiles.length] ??= makeTexture(gl, gl.LINEAR, gl.NEAREST));
        fillTexture(gl, texture, width, height, frame.patchColors.subarray(4 * (row * columns + column)));
        const box = { low: cornerAt(column, row), high: cornerAt(column + width, row + height) };
        this.tiles.push({ texture, box });
      }
    }
    gl.pixelStorei(gl.UNPACK_ROW_LENGTH, 0);
  }
}
