// Points, boxes and transformations.

/** @typedef {[number, number, number]} Point */
/** @typedef {{low: Point, high: Point}} Box */
/** @typedef {{origin: Point, direction: Point}} Ray */

export const STUD = 0.8;
export const RADIANS = Math.PI / 180;

/** @returns {Box} */
export function emptyBox() {
  return { low: [Infinity, Infinity, Infinity], high: [-Infinity, -Infinity, -Infinity] };
}

/**
 * @param {Box} box grows to hold the other
 * @param {Box} other
 */
export function include(box, other) {
  for (let axis = 0; axis < 3; axis++) {
    if (other.low[axis] < box.low[axis]) box.low[axis] = other.low[axis];
    if (other.high[axis] > box.high[axis]) box.high[axis] = other.high[axis];
  }
}

/**
 * @param {Box} box
 * @returns {Point}
 */
export function middle({ low, high }) {
  return [(low[0] + high[0]) / 2, (low[1] + high[1]) / 2, (low[2] + high[2]) / 2];
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

/**
 * @param {Point} a
 * @param {Point} b
 */
export function dot(a, b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/**
 * @param {Point} a
 * @param {Point} b
 * @returns {Point}
 */
export function minus(a, b) {
  return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

/**
 * @param {Point} a
 * @param {Point} b
 * @returns {Point}
 */
export function cross(a, b) {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/**
 * @param {Point} a
 * @returns {Point}
 */
export function unit(a) {
  const length = Math.hypot(...a) || 1;
  return [a[0] / length, a[1] / length, a[2] / length];
}

/**
 * @param {ArrayLike<number>} values
 * @param {number} at
 * @returns {Point}
 */
export function pointAt(values, at) {
  return [values[at], values[at + 1], values[at + 2]];
}

/**
 * Moves places, which are twelve numbers each: the images of the x, y and z axes, then the origin.
 * @param {Float32Array} places
 * @param {ArrayLike<number>} position
 * @param {ArrayLike<number>} rotation w, x, y, z
 */
export function moved(places, position, rotation) {
  const w = rotation[0], x = rotation[1], y = rotation[2], z = rotation[3];
  const s = 2 / (w * w + x * x + y * y + z * z || 1);
  const turn = [
    1 - s * (y * y + z * z), s * (x * y + w * z), s * (x * z - w * y),
    s * (x * y - w * z), 1 - s * (x * x + z * z), s * (y * z + w * x),
    s * (x * z + w * y), s * (y * z - w * x), 1 - s * (x * x + y * y),
  ];
  const out = new Float32Array(places.length);
  for (let at = 0; at < places.length; at += 3) {
    for (let axis = 0; axis < 3; axis++) {
      const shift = at % 12 === 9 ? position[axis] : 0;
      out[at + axis] = turn[axis] * places[at] + turn[3 + axis] * places[at + 1] + turn[6 + axis] * places[at + 2] + shift;
    }
  }
  return out;
}

/**
 * Is negative for a place that mirrors.
 * @param {Float32Array} m
 * @param {number} at
 */
export function determinant(m, at) {
  return m[at] * (m[at + 4] * m[at + 8] - m[at + 5] * m[at + 7])
    + m[at + 1] * (m[at + 5] * m[at + 6] - m[at + 3] * m[at + 8])
    + m[at + 2] * (m[at + 3] * m[at + 7] - m[at + 4] * m[at + 6]);
}

/**
 * Sets `out` to the box around a box that is put at a place.
 * @param {Box} out
 * @param {Box} box
 * @param {Float32Array} places
 * @param {number} at
 */
export function placeBox(out, box, places, at) {
  for (let axis = 0; axis < 3; axis++) {
    let low = places[at + 9 + axis], high = low;
    for (let from = 0; from < 3; from++) {
      const scale = places[at + 3 * from + axis], a = scale * box.low[from], b = scale * box.high[from];
      low += Math.min(a, b);
      high += Math.max(a, b);
    }
    out.low[axis] = low;
    out.high[axis] = high;
  }
  return out;
}
