// The lot's grid in the view's space, and where a plan's walls lie on it.

/** @import { Box, Point, Ray } from "../../view/view.js" */
/** @import { Line } from "../drawing.js" */

/** @typedef {{x: number, y: number}} Spot in tiles: whole for a tile or a corner of the grid */
/** @typedef {{x: number, y: number, side?: string, kind: string, line: Line}} Wall an edge, or without a side a diagonal */

export class Lot {
  #offset;
  #ground;

  /**
   * @param {{w: number, h: number}} size in tiles
   * @param {{tile_size: number, storey_height: number, floor_height: number, wall_offset: number}} catalog
   */
  constructor({ w, h }, catalog) {
    this.w = w;
    this.h = h;
    this.tileSize = catalog.tile_size;
    this.storeyHeight = catalog.storey_height;
    this.#ground = catalog.floor_height;
    this.#offset = catalog.wall_offset;
  }

  /**
   * The height of a storey's floor.
   * @param {number} storey
   */
  floor(storey) {
    return this.#ground + storey * this.storeyHeight;
  }

  /**
   * Whole numbers fall on the middles of walls.
   * @param {number} x
   * @param {number} y
   * @param {number} height
   * @returns {Point}
   */
  point(x, y, height) {
    return [x * this.tileSize + this.#offset, height, y * this.tileSize + this.#offset];
  }

  /**
   * @param {Point} point
   * @returns {Spot}
   */
  spot([x, , z]) {
    return { x: (x - this.#offset) / this.tileSize, y: (z - this.#offset) / this.tileSize };
  }

  /**
   * Where a ray passes a height, if it does.
   * @param {Ray} ray
   * @param {number} height
   */
  spotAt({ origin, direction }, height) {
    const far = (height - origin[1]) / direction[1];
    return far > 0 && far < Infinity ? this.spot([origin[0] + far * direction[0], height, origin[2] + far * direction[2]]) : null;
  }

  /**
   * @param {Spot} spot
   * @param {number} margin
   */
  has({ x, y }, margin = 0) {
    return x >= -margin && y >= -margin && x < this.w + margin && y < this.h + margin;
  }

  /**
   * @param {number} margin in tiles
   * @param {number} height
   * @returns {Box}
   */
  box(margin, height) {
    return { low: this.point(-margin, -margin, 0), high: this.point(this.w + margin, this.h + margin, height) };
  }

  /**
   * Lines as an overlay takes them.
   * @param {Line[]} lines
   * @param {number} height
   */
  ends(lines, height) {
    return lines.flatMap(([x1, y1, x2, y2]) => [...this.point(x1, y1, height), ...this.point(x2, y2, height)]);
  }
}

/** @param {Spot} spot */
export const tileOf = ({ x, y }) => ({ x: Math.floor(x), y: Math.floor(y) });

/** @param {Spot} spot */
export const cornerOf = ({ x, y }) => ({ x: Math.round(x), y: Math.round(y) });

/**
 * The outline of the tiles between two.
 * @param {Spot} from
 * @param {Spot} to
 * @returns {Line[]}
 */
export function rectangle(from, to) {
  const west = Math.min(from.x, to.x), east = Math.max(from.x, to.x) + 1;
  const north = Math.min(from.y, to.y), south = Math.max(from.y, to.y) + 1;
  return [[west, north, east, north], [east, north, east, south], [east, south, west, south], [west, south, west, north]];
}

/**
 * @param {any} plan
 * @param {number} storey
 * @returns {Wall[]}
 */
export function wallsOf(plan, storey) {
  /** @type {{edges?: Omit<Wall, "line">[], diagonals?: (Spot & {kind: string, slant: string})[]}} */
  const { edges, diagonals } = plan?.storeys?.[storey] ?? {};
  return /** @type {Wall[]} */ ([
    ...(edges ?? []).map(({ x, y, side, kind }) => ({ x, y, side, kind, line: side === "north" ? [x, y, x + 1, y] : [x, y, x, y + 1] })),
    ...(diagonals ?? []).map(({ x, y, slant, kind }) => ({ x, y, kind, line: slant === "rising" ? [x, y + 1, x + 1, y] : [x, y, x + 1, y + 1] })),
  ]);
}

/**
 * @param {Wall[]} walls
 * @param {Spot} spot
 * @param {number} reach in tiles
 */
export function nearestWall(walls, { x, y }, reach) {
  let nearest = null;
  for (const wall of walls) {
    const [x1, y1, x2, y2] = wall.line, dx = x2 - x1, dy = y2 - y1;
    const along = Math.min(Math.max(((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy), 0), 1);
    const distance = Math.hypot(x1 + along * dx - x, y1 + along * dy - y);
    if (distance < reach) [nearest, reach] = [wall, distance];
  }
  return nearest;
}
