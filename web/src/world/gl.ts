// The WebGL2 calls that every layer of the picture needs.

/** WebGL2 promises no texture wider or taller than this. */
export const MOST_TEXELS = 2048;

export class Program {
  private readonly linked: WebGLProgram;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    vertex: string,
    fragment: string,
  ) {
    this.linked = gl.createProgram();
    this.attach(gl.VERTEX_SHADER, vertex);
    this.attach(gl.FRAGMENT_SHADER, fragment);
    gl.linkProgram(this.linked);
    if (!gl.getProgramParameter(this.linked, gl.LINK_STATUS)) {
      throw new Error(gl.getProgramInfoLog(this.linked) ?? "");
    }
  }

  /** Makes it the current program, and gives a way to find its uniforms. */
  use(): (name: string) => WebGLUniformLocation | null {
    this.gl.useProgram(this.linked);
    return (name) => this.gl.getUniformLocation(this.linked, name);
  }

  private attach(kind: GLenum, text: string): void {
    const shader = this.gl.createShader(kind);
    if (!shader) return;
    this.gl.shaderSource(shader, text);
    this.gl.compileShader(shader);
    this.gl.attachShader(this.linked, shader);
  }
}

/** The new texture is left bound. The filters are for showing it smaller and larger than it is. */
export function makeTexture(gl: WebGL2RenderingContext, smaller: GLenum, larger: GLenum): WebGLTexture {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, smaller);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, larger);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  return texture;
}

/** Without pixels, it becomes transparent. */
export function fillTexture(
  gl: WebGL2RenderingContext,
  texture: WebGLTexture,
  width: number,
  height: number,
  pixels: Uint8Array | null = null,
): void {
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
}

/** With whole rows of MOST_TEXELS, at four words to a texel, for vertices to look up. It is left bound. */
export function fillWithRecords(
  gl: WebGL2RenderingContext,
  texture: WebGLTexture,
  rows: number,
  words: Uint32Array,
): void {
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32UI, MOST_TEXELS, rows, 0, gl.RGBA_INTEGER, gl.UNSIGNED_INT, words);
}
