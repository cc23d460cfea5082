// Finds the triangle that a ray meets first, by way of the boxes of groups and parts.

import { VERTEX_FLOATS } from "./meshes.js";
import { cross, dot, emptyBox, minus, placeBox, pointAt, unit } from "./space.js";

/** @typedef {import("./space.js").Point} Point */
/** @typedef {import("./space.js").Ray} Ray */

/**
 * @typedef {object} Hit
 * @property {string} key of the group
 * @property {number} part its index in the group
 * @property {Point} point
 * @property {Point} normal of the face, on the ray's side
 * @property {number} distance from the ray's origin
 */

/**
 * @param {Iterable<import("./scene.js").Group>} groups
 * @param {Ray} ray
 * @returns {Hit | null}
 */
export function pick(groups, ray) {
  const box = emptyBox(), candidates = [];
  for (const group of groups) {
    if (entry(group.box, ray) === Infinity) continue;
    for (let part = 0; part < group.parts.kindOf.length; part++) {
      const shape = group.shapes[group.parts.kindOf[part]];
      const near = entry(placeBox(box, shape.box, group.places, 12 * part), ray);
      if (near < Infinity) candidates.push({ group, part, shape, near });
    }
  }

  /** @type {Hit | null} */
  let hit = null;
  for (const { group, part, shape, near } of candidates.sort((a, b) => a.near - b.near)) {
    if (hit && near > hit.distance) break;
    const { vertices, indices } = shape.full, place = group.places.subarray(12 * part);
    const corner = (/** @type {number} */ at) => placed(place, pointAt(vertices, VERTEX_FLOATS * indices[at]));
    for (let at = 0; at < indices.length; at += 3) {
      const met = meet(corner(at), corner(at + 1), corner(at + 2), ray);
      if (met && (!hit || met.distance < hit.distance)) hit = { key: group.key, part, ...met };
    }
  }
  return hit;
}

/**
 * How far along a ray enters a box; Infinity if it never does.
 * @param {import("./space.js").Box} box
 * @param {Ray} ray
 */
function entry({ low, high }, { origin, direction }) {
  let near = 0, far = Infinity;
  for (let axis = 0; axis < 3; axis++) {
    const step = direction[axis] || Number.EPSILON;
    const a = (low[axis] - origin[axis]) / step, b = (high[axis] - origin[axis]) / step;
    near = Math.max(near, Math.min(a, b));
    far = Math.min(far, Math.max(a, b));
  }
  return near <= far ? near : Infinity;
}

/**
 * @param {Float32Array} m
 * @param {Point} point
 * @returns {Point}
 */
function placed(m, [x, y, z]) {
  return [m[0] * x + m[3] * y + m[6] * z + m[9], m[1] * x + m[4] * y + m[7] * z + m[10], m[2] * x + m[5] * y + m[8] * z + m[11]];
}

/**
 * @param {Point} a
 * @param {Point} b
 * @param {Point} c
 * @param {Ray} ray
 * @returns {Pick<Hit, "point" | "normal" | "distance"> | null}
 */
function meet(a, b, c, { origin, direction }) {
  const slack = 1e-6; // so that no ray slips between two triangles
  const ab = minus(b, a), ac = minus(c, a), from = minus(origin, a);
  const p = cross(direction, ac), q = cross(from, ab), facing = dot(ab, p);
  const u = dot(from, p) / facing, v = dot(direction, q) / facing, distance = dot(ac, q) / facing;
  if (!(u >= -slack && v >= -slack && u + v <= 1 + slack && distance > 0)) return null;
  return {
    distance, normal: unit(facing > 0 ? cross(ab, ac) : cross(ac, ab)),
    point: [origin[0] + distance * direction[0], origin[1] + distance * direction[1], origin[2] + distance * direction[2]],
  };
}
