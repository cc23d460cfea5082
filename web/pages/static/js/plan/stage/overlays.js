// The lines and tints that lie among the bricks.
import { rectangle } from "./lot.js";

/** @import { Color, Layer } from "../../view/overlays.js" */
/** @import { View } from "../../view/view.js" */
/** @import { Answer, Line, Room } from "../drawing.js" */
/** @import { Lot } from "./lot.js" */

/** @type {Record<string, Color>} */
const COLORS = {
  lot: [1, 1, 1, 0.55], grid: [1, 1, 1, 0.2], street: [0.08, 0.09, 0.11, 0.75], paint: [1, 1, 1, 0.4], foundation: [0.95, 0.85, 0.6, 0.9],
  bad: [1, 0.33, 0.28], front: [0.96, 0.72, 0.18], doorSide: [0.96, 0.72, 0.18, 0.8],
  window: [0.45, 0.72, 1, 0.9], door: [0.96, 0.72, 0.18, 0.9], arch: [0.96, 0.72, 0.18, 0.9], slit: [0.75, 0.55, 1, 0.9],
};
/** @type {Color[]} */
const TINTS = [[0.3, 0.6, 1, 0.14], [0.3, 1, 0.5, 0.12], [1, 0.8, 0.2, 0.13], [0.8, 0.4, 1, 0.14], [0.2, 0.9, 0.9, 0.13], [1, 0.5, 0.7, 0.13]];
/** @type {Record<string, number[]>} the bottom and top of an opening, in storeys */
const SPANS = { window: [0.3, 0.72], slit: [0.3, 0.72], door: [0, 0.85], arch: [0, 0.85] };
/** The street's near and far side, in tiles from the lot. */
export const STREET = [0.25, 1.25];
/** A tile's corners, clockwise. */
const CORNERS = Object.entries({ nw: [0, 0], ne: [1, 0], se: [1, 1], sw: [0, 1] });

export class Overlays {
  #view;
  #lot;
  /** @type {Map<string, string>} what each layer was made from */
  #sources = new Map();

  /**
   * @param {View} view
   * @param {Lot} lot
   */
  constructor(view, lot) {
    this.#view = view;
    this.#lot = lot;
    view.overlay("lot", this.#outline());
  }

  /**
   * @param {object} state
   * @param {Answer | null} state.answer
   * @param {number} state.storey that the answer is of
   * @param {boolean} state.isOpen whether its rooms can be seen into
   * @param {number | null} state.grid the storey whose floor has one
   * @param {{storey: number, x: number, y: number} | null} state.problem
   */
  show({ answer, storey, isOpen, grid, problem }) {
    const { rooms = [], foundation = [], marks = [], front_door: door = null } = answer ?? {};
    this.#set("rooms", isOpen && { rooms, storey }, (from) => this.#rooms(from.rooms, storey));
    this.#set("unreachable", isOpen && { lines: rooms.flatMap((room) => (room.reachable ? [] : room.outline)), storey }, ({ lines }) => ({
      onTop: true, lines: [{ points: this.#lot.ends(lines, this.#lot.floor(storey)), color: COLORS.bad, width: 2 }],
    }));
    this.#set("grid", grid !== null && { grid }, (from) => this.#grid(from.grid));
    this.#set("foundation", grid === 0 && foundation, (lines) => ({
      lines: [{ points: this.#lot.ends(lines, this.#lot.floor(0)), color: COLORS.foundation, width: 2 }],
    }));
    this.#set("marks", { marks, storey }, (from) => ({ lines: from.marks.map((mark) => this.#mark(mark, storey)) }));
    this.#set("front door", door && { door, opensBack: isBuiltBeyond(door, foundation) }, (from) => this.#frontDoor(from.door, from.opensBack));
    this.#set("problem", problem, (at) => this.#problem(at));
  }

  /**
   * Leaves a layer alone whose source is the same, since any change costs a frame.
   * @template Source
   * @param {string} name
   * @param {Source | false | null} source
   * @param {(source: Source) => Layer} make
   */
  #set(name, source, make) {
    const content = JSON.stringify(source);
    if (this.#sources.get(name) === content) return;
    this.#sources.set(name, content);
    this.#view.overlay(name, source ? make(source) : {});
  }

  /** @returns {Layer} */
  #outline() {
    const lot = this.#lot, { w, h } = lot, near = h + STREET[0], far = h + STREET[1], middle = (near + far) / 2;
    /** @type {Line[]} */
    const dashes = Array.from({ length: w }, (_, x) => [x + 0.25, middle, x + 0.75, middle]);
    // The sides that the camera first sees. The checks warn of a house that has no door towards either.
    const arrows = [
      ...Array.from({ length: w }, (_, x) => [[x + 0.5, h], [x + 0.3, near], [x + 0.7, near]]),
      ...Array.from({ length: h }, (_, y) => [[w, y + 0.5], [w + STREET[0], y + 0.7], [w + STREET[0], y + 0.3]]),
    ];
    return {
      triangles: [
        { points: lot.ends([[0, near, w, near], [w, far, 0, near], [w, far, 0, far]], 0), color: COLORS.street },
        { points: arrows.flat().flatMap(([x, y]) => lot.point(x, y, 0)), color: COLORS.doorSide },
      ],
      lines: [
        { points: lot.ends(rectangle({ x: 0, y: 0 }, { x: w - 1, y: h - 1 }), 0), color: COLORS.lot, width: 2 },
        { points: lot.ends(dashes, 0), color: COLORS.paint, width: 2 },
      ],
    };
  }

  /**
   * @param {number} storey
   * @returns {Layer}
   */
  #grid(storey) {
    const lot = this.#lot;
    /** @type {Line[]} */
    const lines = [];
    for (let x = 0; x <= lot.w; x++) lines.push([x, 0, x, lot.h]);
    for (let y = 0; y <= lot.h; y++) lines.push([0, y, lot.w, y]);
    return { lines: [{ points: lot.ends(lines, lot.floor(storey)), color: COLORS.grid, width: 1 }] };
  }

  /**
   * @param {Room[]} rooms
   * @param {number} storey
   * @returns {Layer}
   */
  #rooms(rooms, storey) {
    const lot = this.#lot, floor = lot.floor(storey);
    /** @param {Room["tiles"][number]} tile */
    const triangles = ([x, y, cut]) => {
      const corners = CORNERS.filter(([name]) => name !== cut).map(([, [east, south]]) => lot.point(x + east, y + south, floor));
      return (cut ? corners : [0, 1, 2, 0, 2, 3].map((i) => corners[i])).flat();
    };
    return { triangles: rooms.map((room, i) => ({ points: room.tiles.flatMap(triangles), color: TINTS[i % TINTS.length] })) };
  }

  /**
   * @param {Answer["marks"][number]} mark
   * @param {number} storey
   */
  #mark({ kind, line: [x1, y1, x2, y2] }, storey) {
    const lot = this.#lot, inset = kind === "slit" ? 0.4 : 0.15;
    const [low, high] = (SPANS[kind] ?? SPANS.door).map((share) => lot.floor(storey + share));
    const at = (/** @type {number} */ along, /** @type {number} */ height) => lot.point(x1 + along * (x2 - x1), y1 + along * (y2 - y1), height);
    const corners = [at(inset, low), at(1 - inset, low), at(1 - inset, high), at(inset, high)];
    return { points: corners.flatMap((corner, i) => [...corner, ...corners[(i + 1) % 4]]), color: COLORS[kind] ?? COLORS.door };
  }

  /**
   * An arrow on the doorstep.
   * @param {Line} line
   * @param {boolean} opensBack to the north or west
   * @returns {Layer}
   */
  #frontDoor([x1, y1, x2, y2], opensBack) {
    const lot = this.#lot, x = (x1 + x2) / 2, y = (y1 + y2) / 2, east = Number(x1 === x2), south = 1 - east;
    /** @type {(out: number, aside: number) => number[]} */
    const at = (out, aside) => lot.point(x + east * out + south * aside, y + south * out + east * aside, lot.floor(0));
    const way = opensBack ? -1 : 1;
    return { triangles: [{ points: [...at(0.25 * way, 0), ...at(0.75 * way, -0.3), ...at(0.75 * way, 0.3)], color: COLORS.front }] };
  }

  /**
   * @param {{storey: number, x: number, y: number}} at
   * @returns {Layer}
   */
  #problem(at) {
    const lot = this.#lot, square = rectangle(at, at), low = lot.floor(at.storey), high = lot.floor(at.storey + 1);
    const uprights = square.flatMap(([x, y]) => [...lot.point(x, y, low), ...lot.point(x, y, high)]);
    return { onTop: true, lines: [{ points: [...lot.ends(square, low), ...lot.ends(square, high), ...uprights], color: COLORS.bad, width: 3 }] };
  }
}

/**
 * Whether the tile to the south or east of an edge lies within an outline.
 * @param {Line} edge
 * @param {Line[]} outline
 */
function isBuiltBeyond(edge, outline) {
  const x = Math.min(edge[0], edge[2]) + 0.4, y = Math.min(edge[1], edge[3]) + 0.3;
  const crossed = outline.filter(([x1, y1, x2, y2]) => (y1 > y) !== (y2 > y) && x < x1 + (y - y1) * (x2 - x1) / (y2 - y1));
  return crossed.length % 2 === 1;
}
