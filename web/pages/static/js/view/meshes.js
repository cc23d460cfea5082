// Turns the API's meshes into triangles that know where their edge lines are.

import { decode } from "./parts.js";
import { cross, dot, emptyBox, include, minus, pointAt, unit } from "./space.js";

/** @typedef {import("./space.js").Point} Point */
/** @typedef {{positions: string, normals: string, indices: string}} Mesh */
/** @typedef {{design: number, pieces: Mesh[], studless: Mesh, studded: boolean}} ShapeAnswer */

/**
 * A vertex is its position, its normal, its distances from the triangle's three sides, and its piece.
 * @typedef {{vertices: Float32Array, indices: Uint32Array}} Geometry
 */
/** @typedef {{full: Geometry, studless: Geometry, studded: boolean, pieces: number, box: import("./space.js").Box}} Shape */
/** @typedef {{corners: Point[], normals: Point[], face: Point, sides: string[], piece: number}} Triangle */

export const VERTEX_FLOATS = 10;
/** How many pieces of a shape have colours of their own. Any more take the first. */
export const MAX_PIECES = 8;
/** Faces whose normals agree more than this (30 degrees) have no line between them. */
const SMOOTH = 0.866;
/** The distance from a side that has no line. */
const NO_LINE = 100;

/**
 * @param {ShapeAnswer} answer
 * @returns {Shape}
 */
export function buildShape({ pieces, studless, studded }) {
  const triangles = pieces.flatMap((mesh, piece) => trianglesOf(mesh, piece < MAX_PIECES ? piece : 0));
  const box = emptyBox();
  for (const { corners } of triangles) {
    for (const corner of corners) include(box, { low: corner, high: corner });
  }
  return {
    full: geometryOf(triangles), studless: geometryOf(trianglesOf(studless, 0)),
    studded, pieces: Math.min(pieces.length, MAX_PIECES), box,
  };
}

/**
 * @param {Mesh} mesh
 * @param {number} piece
 */
function trianglesOf(mesh, piece) {
  const positions = new Float32Array(decode(mesh.positions)), normals = new Float32Array(decode(mesh.normals));
  const indices = new Uint32Array(decode(mesh.indices));
  /** @type {Triangle[]} */
  const triangles = [];
  for (let at = 0; at < indices.length; at += 3) {
    const order = pointAt(indices, at), corners = order.map((i) => pointAt(positions, 3 * i));
    let face = unit(cross(minus(corners[1], corners[0]), minus(corners[2], corners[0])));
    if (!(dot(face, face) > 0.5)) continue;
    // The normals know the outside, whichever way the corners run.
    if (normals.length > 0 && dot(face, pointAt(normals, 3 * order[0])) < 0) {
      order.reverse();
      corners.reverse();
      face = minus([0, 0, 0], face);
    }
    const names = corners.map((corner) => corner.map((value) => Math.round(value * 1000)).join());
    triangles.push({
      corners, face, piece,
      normals: order.map((i) => normals.length > 0 ? pointAt(normals, 3 * i) : face),
      sides: names.map((_, i) => [names[(i + 1) % 3], names[(i + 2) % 3]].sort().join()),
    });
  }
  return triangles;
}

/**
 * @param {Triangle[]} triangles
 * @returns {Geometry}
 */
function geometryOf(triangles) {
  /** @type {Map<string, Point[]>} */
  const facesAt = new Map();
  for (const { sides, face } of triangles) {
    for (const side of sides) facesAt.set(side, [...facesAt.get(side) ?? [], face]);
  }
  /** @type {Map<string, number>} */
  const numbers = new Map();
  /** @type {number[]} */
  const vertices = [];
  const indices = [];
  for (const { corners, normals, sides, face, piece } of triangles) {
    const lined = sides.map((side) => !facesAt.get(side)?.some((other) => other !== face && dot(other, face) > SMOOTH));
    for (let corner = 0; corner < 3; corner++) {
      const next = corners[(corner + 1) % 3];
      const height = Math.hypot(...cross(minus(corners[corner], next), unit(minus(corners[(corner + 2) % 3], next))));
      const distances = lined.map((line, side) => !line ? NO_LINE : side === corner ? height : 0);
      const vertex = [...corners[corner], ...normals[corner], ...distances, piece], name = vertex.join();
      const number = numbers.get(name) ?? numbers.size;
      if (number === numbers.size) vertices.push(...vertex);
      numbers.set(name, number);
      indices.push(number);
    }
  }
  return { vertices: new Float32Array(vertices), indices: new Uint32Array(indices) };
}
