// A spot on the lot that keys move, for building without a pointer.
import { clamp, minus, unit } from "../../view/space.js";

/** @import { Ray, View } from "../../view/view.js" */
/** @import { Editor } from "../editor.js" */
/** @import { Lot, Spot } from "./lot.js" */

/** The tools that can mean a wall. With them the cursor stops on edges and corners too. */
const BY_HALVES = ["walls", "openings", "brush", "eyedropper", "sledgehammer"];
/** Its line of sight comes down almost straight: from this many storeys up, and this many tiles towards the camera. */
const HEIGHT = 20, LEAN = 0.05;
/** In storeys: where that line passes a wall, low enough to go through a lowered doorway. */
const KNEE = 0.1;

export class KeyCursor {
  isShown = false;

  #editor;
  #view;
  #lot;
  /** @type {Spot} */
  #spot;

  /** @param {{editor: Editor, view: View, lot: Lot}} parts */
  constructor({ editor, view, lot }) {
    this.#editor = editor;
    this.#view = view;
    this.#lot = lot;
    this.#spot = { x: Math.floor(lot.w / 2) + 0.5, y: Math.floor(lot.h / 2) + 0.5 };
  }

  /** Where it is in the view's space. */
  get point() {
    const { x, y } = this.#place, { tool, storey, worksOnRoofs } = this.#editor;
    return this.#lot.point(x, y, this.#lot.floor(tool === "foundation" || tool === "library" ? 0 : storey + Number(worksOnRoofs)));
  }

  /**
   * Leaning makes a wall's face the one that the camera sees.
   * @returns {Ray}
   */
  get ray() {
    const lot = this.#lot, { x, y } = this.#place, { storey } = this.#editor, yaw = this.#view.camera.yaw * Math.PI / 180;
    const origin = lot.point(x + LEAN * Math.sin(yaw), y + LEAN * Math.cos(yaw), lot.floor(HEIGHT));
    return { origin, direction: unit(minus(lot.point(x, y, lot.floor(storey + KNEE)), origin)) };
  }

  /**
   * Takes a step along the grid, in the direction that looks most like the one asked for.
   * @param {number} right
   * @param {number} ahead
   */
  step(right, ahead) {
    const facing = Math.round(this.#view.camera.yaw / 90) * Math.PI / 2, sin = Math.round(Math.sin(facing)), cos = Math.round(Math.cos(facing));
    const { x, y } = this.#place, stride = this.#goesByHalves ? 0.5 : 1;
    this.#spot = { x: x + stride * (right * cos - ahead * sin), y: y - stride * (right * sin + ahead * cos) };
  }

  get #goesByHalves() {
    return BY_HALVES.includes(this.#editor.tool ?? "openings"); // with no tool, a door can still be made the front door
  }

  /** The nearest stop that the tool has. */
  get #place() {
    /** @type {(at: number, tiles: number) => number} */
    const stop = (at, tiles) => (this.#goesByHalves ? clamp(at, 0, tiles) : clamp(Math.floor(at), 0, tiles - 1) + 0.5);
    return { x: stop(this.#spot.x, this.#lot.w), y: stop(this.#spot.y, this.#lot.h) };
  }
}
