// Draws patches, trails and pets with WebGL2.
import { mat4, vec3 } from "gl-matrix";
import { SPRITE, type Frame } from "../engine/frame";
import type { Camera } from "./camera";
import sheetFragment from "./sheet.frag?raw";
import sheetVertex from "./sheet.vert?raw";
import spriteFragment from "./sprite.frag?raw";
import spriteVertex from "./sprite.vert?raw";

type Rgba = [number, number, number, number];
const SURROUND: Rgba = [0.031, 0.043, 0.063, 1];
const GROUND: Rgba = [0.063, 0.082, 0.11, 1];
const CLEAR: Rgba = [0, 0, 0, 0];
const WHOLE_SCREEN = mat4.fromValues(2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1, 0, -1, -1, 0, 1);
const SWAP_RED_AND_BLUE = mat4.fromValues(0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
const dimmedTo = (share: number) => mat4.multiplyScalar(mat4.create(), mat4.create(), share);

/** Pets too small to see are drawn larger, as far as there is room for them. */
function leastPixels(camera: Camera, sprites: number): number {
  return Math.min(Math.max(0.3 * Math.sqrt((camera.width * camera.height) / sprites), 1.2), 9);
}

export class Painter {
  private readonly sheet: WebGLProgram;
  private readonly sprite: WebGLProgram;
  private readonly sprites: WebGLVertexArrayObject;
  private readonly patches: WebGLTexture;
  private readonly trails: WebGLTexture;
  private readonly trailTarget: WebGLFramebuffer;
  private uploaded?: Frame;
  private trailTick: number | null = null;

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.sheet = this.link(sheetVertex, sheetFragment);
    this.sprite = this.link(spriteVertex, spriteFragment);
    this.patches = this.texture();
    this.trails = this.texture();
    this.trailTarget = gl.createFramebuffer();
    this.sprites = gl.createVertexArray();
    gl.bindVertexArray(this.sprites);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    const attributes = [
      [3, gl.FLOAT, false, SPRITE.position],
      [1, gl.FLOAT, false, SPRITE.size],
      [3, gl.UNSIGNED_BYTE, true, SPRITE.color],
      [3, gl.BYTE, true, SPRITE.direction],
      [1, gl.UNSIGNED_BYTE, false, SPRITE.shape],
    ] as const;
    attributes.forEach(([count, type, isShare, offset], location) => {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, count, type, isShare, SPRITE.bytes, offset);
    });
    gl.enable(gl.BLEND);
  }

  forgetTrails(): void {
    this.trailTick = null;
  }

  paint(frame: Frame | null, camera: Camera, withTrails: boolean): void {
    const gl = this.gl;
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    const hasGround = frame && !frame.isOpen && !camera.is3d;
    gl.clearColor(...(hasGround ? SURROUND : GROUND));
    gl.clear(gl.COLOR_BUFFER_BIT);
    if (!frame) return;
    this.upload(frame);
    if (hasGround) this.paintGround(frame, camera);
    if (withTrails) {
      this.extendTrails(frame, camera);
      this.paintSheet(WHOLE_SCREEN, this.trails, dimmedTo(0.5), CLEAR);
    } else {
      this.forgetTrails();
    }
    this.paintSprites(frame, camera, 1);
  }

  private upload(frame: Frame): void {
    if (frame === this.uploaded) return;
    const gl = this.gl;
    this.uploaded = frame;
    gl.bufferData(gl.ARRAY_BUFFER, frame.spriteBytes, gl.STREAM_DRAW);
    if (frame.patchColors.length > 0) this.fill(this.patches, ...frame.patches, frame.patchColors);
  }

  private paintGround({ world, patchColors }: Frame, camera: Camera): void {
    const matrix = mat4.translate(mat4.create(), camera.matrix, world.low);
    mat4.scale(matrix, matrix, vec3.subtract(vec3.create(), world.high, world.low));
    if (patchColors.length > 0) this.paintSheet(matrix, this.patches, SWAP_RED_AND_BLUE, [0, 0, 0, 1]);
    else this.paintSheet(matrix, this.patches, dimmedTo(0), GROUND);
  }

  // A trail is where a pet was drawn, fading. No line joins two places, so none can cross a seam.
  private extendTrails(frame: Frame, camera: Camera): void {
    if (frame.tick === this.trailTick) return;
    const gl = this.gl;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.trailTarget);
    if (this.trailTick === null) {
      this.fill(this.trails, gl.drawingBufferWidth, gl.drawingBufferHeight, null);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, this.trails, 0);
    }
    this.trailTick = frame.tick;
    // Scaling alone would leave a ghost, since small values round back to themselves.
    const least = 1 / 255;
    gl.blendColor(0, 0, 0, 0.95);
    gl.blendEquation(gl.FUNC_REVERSE_SUBTRACT);
    gl.blendFunc(gl.ONE, gl.CONSTANT_ALPHA);
    this.paintSheet(WHOLE_SCREEN, this.patches, dimmedTo(0), [least, least, least, least]);
    gl.blendEquation(gl.FUNC_ADD);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    this.paintSprites(frame, camera, 0.6);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  }

  private paintSheet(matrix: mat4, picture: WebGLTexture, mixing: mat4, paint: Rgba): void {
    const gl = this.gl;
    const uniform = this.use(this.sheet);
    gl.bindVertexArray(null);
    gl.bindTexture(gl.TEXTURE_2D, picture);
    gl.uniformMatrix4fv(uniform("matrix"), false, matrix);
    gl.uniformMatrix4fv(uniform("mixing"), false, mixing);
    gl.uniform4fv(uniform("paint"), paint);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  }

  private paintSprites(frame: Frame, camera: Camera, shrink: number): void {
    const gl = this.gl;
    const uniform = this.use(this.sprite);
    const density = gl.drawingBufferWidth / camera.width;
    gl.bindVertexArray(this.sprites);
    gl.uniformMatrix4fv(
      uniform("matrix"),
      false,
      mat4.translate(mat4.create(), camera.matrix, frame.focus.low),
    );
    gl.uniform2f(uniform("viewport"), camera.width, camera.height);
    gl.uniform1f(uniform("pixelScale"), camera.pixelScale * density);
    gl.uniform1f(uniform("middleDepth"), camera.distance);
    gl.uniform1f(uniform("leastPixels"), leastPixels(camera, frame.sprites) * density);
    gl.uniform1f(uniform("shrink"), shrink);
    gl.drawArrays(gl.POINTS, 0, frame.sprites);
  }

  private use(program: WebGLProgram) {
    this.gl.useProgram(program);
    return (name: string) => this.gl.getUniformLocation(program, name);
  }

  private texture(): WebGLTexture {
    const gl = this.gl;
    const texture = gl.createTexture();
    this.fill(texture, 1, 1, null);
    for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) {
      gl.texParameteri(gl.TEXTURE_2D, filter, gl.NEAREST);
    }
    for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
      gl.texParameteri(gl.TEXTURE_2D, axis, gl.CLAMP_TO_EDGE);
    return texture;
  }

  private fill(texture: WebGLTexture, width: number, height: number, pixels: Uint8Array | null): void {
    const gl = this.gl;
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  }

  private link(vertex: string, fragment: string): WebGLProgram {
    const gl = this.gl;
    const program = gl.createProgram();
    for (const [kind, text] of [
      [gl.VERTEX_SHADER, vertex],
      [gl.FRAGMENT_SHADER, fragment],
    ] as const) {
      const shader = gl.createShader(kind);
      if (!shader) continue;
      gl.shaderSource(shader, text);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS))
      throw new Error(gl.getProgramInfoLog(program) ?? "");
    return program;
  }
}
