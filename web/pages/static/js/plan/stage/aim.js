// What the pointer is on. It goes by the draft's own pieces, never a preview's, which would make it flicker.
import { library } from "../../view/library.js";
import { pick } from "../../view/picking.js";
import { groupOf } from "../../view/scene.js";
import { nearestWall, tileOf, wallsOf } from "./lot.js";

/** @import { Group } from "../../view/scene.js" */
/** @import { Parts, Point, Ray } from "../../view/view.js" */
/** @import { Lot, Spot, Wall } from "./lot.js" */

/**
 * @typedef {object} Target
 * @property {number} storey
 * @property {Spot} spot where it was met
 * @property {number} height of that
 * @property {Spot} tile of a wall, the tile before the face that is meant
 * @property {string} [side] of that tile
 * @property {string} [layer]
 * @property {Wall} [wall]
 */

const WALL_LAYERS = ["north", "west", "post", "diagonal"];
const FLAT_LAYERS = ["floor", "footing"];
const OPENINGS = ["door", "arch", "window", "slit"];
/** The share of a storey that a lowered wall takes. */
const LOWERED = 0.25;

/** @type {WeakMap<Parts, Group>} */
const groups = new WeakMap();

/** A line of sight onto a storey of a plan. */
export class Aim {
  #scene;

  /**
   * @param {Ray} ray
   * @param {object} scene
   * @param {Lot} scene.lot
   * @param {any} scene.plan
   * @param {number} scene.storey
   * @param {boolean} scene.anyStorey whether the other storeys' pieces can be meant too
   * @param {Map<string, Parts>} scene.pieces
   * @param {{line: number[]}[]} scene.marks the openings in lowered walls
   */
  constructor(ray, scene) {
    this.ray = ray;
    this.lot = scene.lot;
    this.plan = scene.plan;
    this.storey = scene.storey;
    this.#scene = scene;
  }

  /** @param {number} height */
  at(height) {
    return this.lot.spotAt(this.ray, height);
  }

  /**
   * A storey's floor, through whatever stands on it.
   * @returns {Target | null}
   */
  floor(storey = this.storey) {
    const height = this.lot.floor(storey), spot = this.at(height);
    return spot && { storey: this.storey, spot, height, tile: tileOf(spot) };
  }

  /**
   * The nearest piece. A doorway or a window is its wall, though the ray passes through.
   * @param {{outlines?: boolean}} [options] whether an opening in a lowered wall reaches as high as its outline
   * @returns {Target | null}
   */
  piece({ outlines = false } = {}) {
    const hit = pick(this.#groups(), this.ray);
    const opening = this.#opening(hit?.distance ?? Infinity, outlines);
    if (opening || !hit) return opening;
    const [level, layer, x, y] = hit.key.split("/"), storey = Number(level);
    if (storey !== this.storey && !this.#scene.anyStorey) return null;
    const spot = this.lot.spot(hit.point), met = { storey, spot, height: hit.point[1] };
    if (!WALL_LAYERS.includes(layer)) return { ...met, layer, tile: FLAT_LAYERS.includes(layer) ? tileOf(spot) : { x: Number(x), y: Number(y) } };
    // A brick may run on into the next piece, so its place says more than its key.
    const wall = nearestWall(wallsOf(this.plan, storey), spot, 1);
    return wall && { ...met, ...faceOf(wall, this.lot.spot(this.ray.origin)) };
  }

  /**
   * The wall that is pointed at, or else one that stands within reach of that spot of the floor.
   * @param {number} reach in tiles
   * @param {{outlines?: boolean}} [options]
   * @returns {Target | null}
   */
  wall(reach, options) {
    const piece = this.piece(options);
    if (piece?.wall) return piece;
    const floor = this.floor(), wall = floor && nearestWall(wallsOf(this.plan, this.storey), floor.spot, reach);
    return wall && { ...floor, ...faceOf(wall, floor.spot) };
  }

  * #groups() {
    for (const [key, parts] of this.#scene.pieces) {
      let group = groups.get(parts);
      if (!group && library.has(parts)) groups.set(parts, (group = groupOf(key, parts)));
      if (group) yield group;
    }
  }

  /**
   * @param {number} nearer than this
   * @param {boolean} outlines
   * @returns {Target | null}
   */
  #opening(nearer, outlines) {
    const { lot, storey, ray: { origin, direction } } = this;
    const lowered = new Set(outlines ? [] : this.#scene.marks.map(({ line }) => middleOf(line)));
    let found = null;
    for (const wall of wallsOf(this.plan, storey)) {
      if (!wall.side || !OPENINGS.includes(wall.kind)) continue;
      const across = wall.side === "north" ? 2 : 0;
      const far = (lot.point(wall.x, wall.y, 0)[across] - origin[across]) / direction[across];
      const point = /** @type {Point} */ (origin.map((from, axis) => from + far * direction[axis])), spot = lot.spot(point);
      const along = across ? spot.x - wall.x : spot.y - wall.y, up = (point[1] - lot.floor(storey)) / lot.storeyHeight;
      if (!(far > 0 && far < nearer && along >= 0 && along < 1 && up >= 0 && up < (lowered.has(middleOf(wall.line)) ? LOWERED : 1))) continue;
      nearer = far;
      found = { storey, spot, height: point[1], ...faceOf(wall, lot.spot(origin)) };
    }
    return found;
  }
}

/** @param {number[]} line */
function middleOf([x1, y1, x2, y2]) {
  return `${x1 + x2}/${y1 + y2}`;
}

/**
 * @param {Wall} wall
 * @param {Spot} from where it is seen
 */
function faceOf(wall, from) {
  const { x, y, side } = wall;
  if (!side) return { wall, tile: { x, y }, layer: "diagonal" };
  if (side === "north" && from.y < y) return { wall, tile: { x, y: y - 1 }, side: "south" };
  if (side === "west" && from.x < x) return { wall, tile: { x: x - 1, y }, side: "east" };
  return { wall, tile: { x, y }, side };
}
