// Draws a scene. It holds nothing that the scene lacks, so a lost context only needs a new Renderer.

import { Buffers, describe } from "./buffers.js";
import { library, MAX_PAINTS } from "./library.js";
import { OVERLAY_FLOATS } from "./overlays.js";
import { BACKDROP, compile } from "./shaders.js";

/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {import("./camera.js").Camera} Camera */
/** @typedef {import("./overlays.js").Overlays} Overlays */
/** @typedef {"studs" | "bodies" | "dots"} Detail */
/** @typedef {{drawCalls: number, triangles: number, studs: boolean, frames: number, uploaded: number}} Tally */

const GROUND_AT = 20, PIXEL_RATIO_AT = 24;
const MIN_GROUND_RADIUS = 28;

export class Renderer {
  #buffers;
  #bricks;
  #uniforms;
  /** @type {Partial<Record<"dots" | "ground" | "shadows" | "overlays", WebGLProgram>>} compiled when first needed */
  #programs = {};
  #eye = new Float32Array(28);
  #hasPalette = false;
  /** @type {{from: Float32Array | null, buffer: WebGLBuffer, array: WebGLVertexArrayObject}[]} */
  #layers = [];

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {{bare?: boolean}} [options] bare leaves out the ground and the backdrop
   */
  constructor(gl, { bare = false } = {}) {
    this.gl = gl;
    this.bare = bare;
    const card = gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
    this.software = /swiftshader|llvmpipe|software|basic render/i.test(card);
    this.#buffers = new Buffers(gl);
    this.#bricks = compile(gl, "bricks");
    this.#uniforms = {
      clearPass: gl.getUniformLocation(this.#bricks, "clearPass"),
      paintStuds: gl.getUniformLocation(this.#bricks, "paintStuds"),
    };
    gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, gl.createBuffer());
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.depthFunc(gl.LEQUAL);
    if (!bare) gl.clearColor(BACKDROP[0], BACKDROP[1], BACKDROP[2], 1);
  }

  /**
   * @param {number} width
   * @param {number} height
   * @param {number} ratio pixels to a CSS pixel
   */
  resize(width, height, ratio) {
    const { canvas } = this.gl;
    width = Math.max(Math.round(width * ratio), 1);
    height = Math.max(Math.round(height * ratio), 1);
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
    this.#eye[PIXEL_RATIO_AT] = ratio;
  }

  /**
   * @param {Scene} scene
   * @param {Camera} camera
   * @param {Overlays | null} overlays
   * @param {number} now
   * @param {Detail} detail
   * @param {Tally} tally
   */
  draw(scene, camera, overlays, now, detail, tally) {
    const { gl } = this;
    camera.write(this.#eye, now, gl.drawingBufferHeight);
    this.#placeGround(scene, camera);
    gl.bufferData(gl.UNIFORM_BUFFER, this.#eye, gl.DYNAMIC_DRAW);
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.enable(gl.CULL_FACE);
    gl.frontFace(gl.CCW);
    if (!this.bare) this.#drawGround();
    if (!this.bare && detail !== "dots") this.#drawShadows(scene);

    tally.drawCalls = tally.triangles = 0;
    tally.studs = detail === "studs";
    gl.enable(gl.DEPTH_TEST);
    gl.disable(gl.BLEND);
    if (scene.draws.length > 0 && !this.#hasPalette) this.#sendPalette();
    if (detail === "dots") this.#drawDots(scene, tally);
    else this.#drawBricks(scene, false, tally);
    gl.enable(gl.BLEND);
    gl.depthMask(false);
    if (detail !== "dots") this.#drawBricks(scene, true, tally);
    if (overlays) this.#drawOverlays(overlays);
    tally.frames++;
    tally.uploaded = this.#buffers.uploaded;
  }

  /** @param {"dots" | "ground" | "shadows" | "overlays"} name */
  #use(name) {
    const program = this.#programs[name] ??= compile(this.gl, name);
    this.gl.useProgram(program);
    return program;
  }

  /**
   * @param {Scene} scene
   * @param {Camera} camera
   */
  #placeGround(scene, camera) {
    const box = scene.groundUnder ?? scene.bounds(), low = box?.low ?? camera.target, high = box?.high ?? camera.target;
    this.#eye[GROUND_AT] = (low[0] + high[0]) / 2;
    this.#eye[GROUND_AT + 1] = scene.groundHeight ?? low[1];
    this.#eye[GROUND_AT + 2] = (low[2] + high[2]) / 2;
    this.#eye[GROUND_AT + 3] = MIN_GROUND_RADIUS + Math.hypot(high[0] - low[0], high[2] - low[2]);
  }

  /** The ground hides nothing, and cannot be seen from below. */
  #drawGround() {
    const { gl } = this;
    gl.disable(gl.DEPTH_TEST);
    gl.disable(gl.BLEND);
    gl.bindVertexArray(null);
    this.#use("ground");
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  }

  /** @param {Scene} scene */
  #drawShadows({ shadows }) {
    const { gl } = this;
    if (shadows.slots.length === 0) return;
    gl.enable(gl.BLEND);
    this.#use("shadows");
    this.#buffers.bind(shadows, "shadows");
    gl.blendEquation(gl.MIN);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, shadows.slots.length);
    gl.blendEquation(gl.FUNC_ADD);
  }

  /**
   * @param {Scene} scene
   * @param {boolean} clearPass
   * @param {Tally} tally
   */
  #drawBricks({ draws }, clearPass, tally) {
    const { gl } = this;
    gl.useProgram(this.#bricks);
    gl.uniform1i(this.#uniforms.clearPass, Number(clearPass));
    for (const { shape, clear, mirrored, batch } of draws) {
      const count = batch.slots.length, geometry = tally.studs ? shape.full : shape.studless;
      if (clear !== clearPass || count === 0) continue;
      this.#buffers.bind(batch, geometry);
      gl.frontFace(mirrored ? gl.CW : gl.CCW);
      gl.uniform1i(this.#uniforms.paintStuds, Number(!tally.studs && shape.studded));
      gl.drawElementsInstanced(gl.TRIANGLES, geometry.indices.length, gl.UNSIGNED_INT, 0, count);
      tally.drawCalls++;
      tally.triangles += count * geometry.indices.length / 3;
    }
  }

  /**
   * @param {Scene} scene
   * @param {Tally} tally
   */
  #drawDots({ draws }, tally) {
    const { gl } = this;
    const middleAndSize = gl.getUniformLocation(this.#use("dots"), "middleAndSize");
    for (const { shape: { box: { low, high } }, batch } of draws) {
      if (batch.slots.length === 0) continue;
      const size = Math.max(high[1] - low[1], Math.sqrt((high[0] - low[0]) * (high[2] - low[2])));
      this.#buffers.bind(batch, "dots");
      gl.uniform4f(middleAndSize, (low[0] + high[0]) / 2, (low[1] + high[1]) / 2, (low[2] + high[2]) / 2, size);
      gl.drawArrays(gl.POINTS, 0, batch.slots.length);
      tally.drawCalls++;
    }
  }

  #sendPalette() {
    const { gl } = this;
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, MAX_PAINTS, 1, 0, gl.RGBA, gl.UNSIGNED_BYTE, library.paints);
    this.#hasPalette = true;
  }

  /** @param {Overlays} overlays */
  #drawOverlays({ layers }) {
    const { gl } = this;
    gl.disable(gl.CULL_FACE);
    for (let i = 0; i < layers.length; i++) {
      const { vertices, onTop } = layers[i];
      const copy = this.#layers[i] ??= { from: null, buffer: gl.createBuffer(), array: gl.createVertexArray() };
      gl.bindVertexArray(copy.array);
      if (copy.from !== vertices) {
        gl.bindBuffer(gl.ARRAY_BUFFER, copy.buffer);
        gl.bufferData(gl.ARRAY_BUFFER, copy.from = vertices, gl.DYNAMIC_DRAW);
        describe(gl, OVERLAY_FLOATS, 0, [[0, 3, 0], [1, 4, 3], [2, 4, 7]]);
      }
      if (onTop) gl.disable(gl.DEPTH_TEST);
      else gl.enable(gl.DEPTH_TEST);
      this.#use("overlays");
      gl.drawArrays(gl.TRIANGLES, 0, vertices.length / OVERLAY_FLOATS);
    }
  }
}
