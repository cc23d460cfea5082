// Named layers of lines and triangles, drawn over the bricks in the order in which they were first set.

/** @typedef {[number, number, number, number?]} Color sRGB and opacity, each from 0 to 1 */

/**
 * @typedef {object} Layer
 * @property {{points: ArrayLike<number>, color: Color, width?: number}[]} [lines] x, y, z of both ends of each line; width in CSS pixels
 * @property {{points: ArrayLike<number>, color: Color}[]} [triangles] x, y, z of the three corners of each
 * @property {boolean} [onTop] show through bricks
 */

/** A vertex is its position, the line's other end, how many pixels it is moved sideways, and its colour. */
export const OVERLAY_FLOATS = 11;
/** The end and the side of each corner of a line's two triangles. Sides swap with the direction. */
const RIBBON = [[0, 1], [0, -1], [3, 1], [3, 1], [3, -1], [0, 1]];

export class Overlays {
  /** @type {{name: string, onTop: boolean, vertices: Float32Array}[]} */
  layers = [];

  /**
   * @param {string} name
   * @param {Layer | null} layer
   */
  set(name, layer) {
    const index = this.layers.findIndex((each) => each.name === name);
    const built = layer ? [{ name, onTop: layer.onTop ?? false, vertices: verticesOf(layer) }] : [];
    this.layers.splice(index < 0 ? this.layers.length : index, 1, ...built);
  }
}

/** @param {Layer} layer */
function verticesOf({ lines = [], triangles = [] }) {
  /** @type {number[]} */
  const out = [];
  /** @type {(points: ArrayLike<number>, at: number, other: number, aside: number, color: Color) => void} */
  const add = (points, at, other, aside, [r, g, b, alpha = 1]) => {
    out.push(points[at], points[at + 1], points[at + 2], points[other], points[other + 1], points[other + 2], aside, r, g, b, alpha);
  };
  for (const { points, color } of triangles) {
    for (let at = 0; at < points.length - points.length % 9; at += 3) add(points, at, at, 0, color);
  }
  for (const { points, color, width = 1.5 } of lines) {
    for (let at = 0; at + 6 <= points.length; at += 6) {
      for (const [end, side] of RIBBON) add(points, at + end, at + 3 - end, side * width / 2, color);
    }
  }
  return new Float32Array(out);
}
