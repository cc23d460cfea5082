// The graphics card's copies of shapes and batches.

import { BORN_AT, GLOW_AT, INSTANCE_FLOATS, PAGE, PAINTS_AT } from "./batch.js";
import { VERTEX_FLOATS } from "./meshes.js";

/** @typedef {import("./batch.js").Batch} Batch */
/** @typedef {import("./meshes.js").Geometry} Geometry */
/** @typedef {{buffer: WebGLBuffer, floats: number, arrays: Map<Geometry | "shadows" | "dots", WebGLVertexArrayObject>}} Copy */

export class Buffers {
  /** Bytes of instances sent so far. */
  uploaded = 0;
  #gl;
  /** @type {Map<Geometry, {vertices: WebGLBuffer, indices: WebGLBuffer}>} */
  #geometries = new Map();
  /** @type {Map<Batch, Copy>} */
  #copies = new Map();

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
  }

  /**
   * Brings a batch's copy up to date, and binds it for drawing.
   * @param {Batch} batch
   * @param {Geometry | "shadows" | "dots"} geometry what each instance is drawn as
   */
  bind(batch, geometry) {
    const gl = this.#gl;
    let copy = this.#copies.get(batch);
    if (!copy) this.#copies.set(batch, copy = { buffer: gl.createBuffer(), floats: 0, arrays: new Map() });
    this.#send(batch, copy);

    const known = copy.arrays.get(geometry), array = known ?? gl.createVertexArray();
    gl.bindVertexArray(array);
    if (known) return;
    copy.arrays.set(geometry, array);
    gl.bindBuffer(gl.ARRAY_BUFFER, copy.buffer);
    if (geometry === "shadows") {
      describe(gl, INSTANCE_FLOATS, 1, [[0, 3, 0], [1, 3, 3], [2, 1, BORN_AT]]);
      return;
    }
    describe(gl, INSTANCE_FLOATS, geometry === "dots" ? 0 : 1, [[3, 4, 0], [4, 4, 4], [5, 4, 8], [6, 2, PAINTS_AT], [7, 2, GLOW_AT]]);
    gl.vertexAttribIPointer(6, 2, gl.UNSIGNED_INT, 4 * INSTANCE_FLOATS, 4 * PAINTS_AT);
    if (geometry === "dots") return;
    this.#bindGeometry(geometry);
    describe(gl, VERTEX_FLOATS, 0, [[0, 3, 0], [1, 3, 3], [2, 4, 6]]);
  }

  /**
   * @param {Batch} batch
   * @param {Copy} copy
   */
  #send({ words, changed, slots }, copy) {
    const gl = this.#gl, pages = Math.ceil(slots.length / PAGE), pageFloats = PAGE * INSTANCE_FLOATS;
    if (copy.floats !== words.length) {
      gl.bindBuffer(gl.ARRAY_BUFFER, copy.buffer);
      gl.bufferData(gl.ARRAY_BUFFER, words.byteLength, gl.DYNAMIC_DRAW);
      copy.floats = words.length;
      changed.fill(1);
    }
    for (let first = changed.indexOf(1); first >= 0 && first < pages; first = changed.indexOf(1, first)) {
      let end = first;
      while (end < pages && changed[end]) changed[end++] = 0;
      gl.bindBuffer(gl.ARRAY_BUFFER, copy.buffer);
      gl.bufferSubData(gl.ARRAY_BUFFER, 4 * first * pageFloats, words, first * pageFloats, (end - first) * pageFloats);
      this.uploaded += 4 * (end - first) * pageFloats;
    }
  }

  /** @param {Geometry} geometry */
  #bindGeometry(geometry) {
    const gl = this.#gl, known = this.#geometries.get(geometry);
    const buffers = known ?? { vertices: gl.createBuffer(), indices: gl.createBuffer() };
    gl.bindBuffer(gl.ARRAY_BUFFER, buffers.vertices);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, buffers.indices);
    if (known) return;
    gl.bufferData(gl.ARRAY_BUFFER, geometry.vertices, gl.STATIC_DRAW);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, geometry.indices, gl.STATIC_DRAW);
    this.#geometries.set(geometry, buffers);
  }
}

/**
 * Says what the bound buffer holds.
 * @param {WebGL2RenderingContext} gl
 * @param {number} stride in floats
 * @param {number} divisor 1 for instances, 0 for vertices
 * @param {number[][]} attributes the location, size and offset of each, in floats
 */
export function describe(gl, stride, divisor, attributes) {
  for (const [location, size, offset] of attributes) {
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, size, gl.FLOAT, false, 4 * stride, 4 * offset);
    gl.vertexAttribDivisor(location, divisor);
  }
}
