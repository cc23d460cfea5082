// The shapes and colours that the page has fetched, shared by all its views.

import { get } from "../api.js";
import { buildShape } from "./meshes.js";

/** @typedef {import("./meshes.js").Shape} Shape */
/** @typedef {import("./meshes.js").ShapeAnswer} ShapeAnswer */
/** @typedef {import("./parts.js").Parts} Parts */
/** @typedef {{material: number, rgb: number, clear: boolean}} Color */

const DESIGNS_PER_REQUEST = 64;
/** A paint is a distinct colour, and its number fits a byte. */
export const MAX_PAINTS = 256;

class Library {
  /** Red, green, blue and opacity of each paint. Paint 0 is that of unknown materials. */
  paints = new Uint8Array(4 * MAX_PAINTS);
  /** @type {Map<number, number>} */
  #paintOf = new Map();
  /** @type {Map<number, Shape>} */
  #shapes = new Map();
  /** @type {Shape | undefined} all unknown designs share it, and so one draw call */
  #unknown;
  /** @type {Promise<unknown>} loads take turns, so that none asks for what another is fetching */
  #turn = Promise.resolve();

  /** @param {Parts} parts */
  has(parts) {
    return parts.kinds.every((kind) => this.#shapes.has(kind.design));
  }

  /** @param {number} design one that has been loaded */
  shape(design) {
    return /** @type {Shape} */ (this.#shapes.get(design));
  }

  /**
   * @param {number[]} materials
   * @param {number} piece
   */
  paint(materials, piece) {
    return this.#paintOf.get(materials[piece] || materials[0] || 0) ?? 0;
  }

  /** @param {number} paint */
  isClear(paint) {
    return this.paints[4 * paint + 3] < 255;
  }

  /** @param {Parts[]} lists */
  load(lists) {
    const done = this.#turn.then(() => this.#fetchMissing(lists));
    this.#turn = done.catch(() => null);
    return done;
  }

  /** @param {Parts[]} lists */
  async #fetchMissing(lists) {
    const designs = new Set(lists.flatMap((parts) => parts.kinds.map((kind) => kind.design)));
    const missing = [...designs].filter((design) => !this.#shapes.has(design)).sort((a, b) => a - b);
    if (this.#paintOf.size === 0) this.#setPalette(await get("/api/palette"));
    while (missing.length > 0) {
      const asked = missing.splice(0, DESIGNS_PER_REQUEST);
      /** @type {{shapes: ShapeAnswer[], unknown: ShapeAnswer}} */
      const { shapes, unknown } = await get("/api/shapes", { designs: asked });
      this.#unknown ??= buildShape(unknown);
      for (const design of asked) this.#shapes.set(design, this.#unknown);
      for (const shape of shapes) this.#shapes.set(shape.design, buildShape(shape));
    }
  }

  /** @param {{colors: Color[], unknown: Color, clear_alpha: number}} palette */
  #setPalette({ colors, unknown, clear_alpha: clearAlpha }) {
    /** @type {Map<string, number>} */
    const numbers = new Map();
    for (const { material, rgb, clear } of [unknown, ...colors]) {
      const rgba = [rgb >> 16, rgb >> 8 & 255, rgb & 255, clear ? Math.round(255 * clearAlpha) : 255];
      const paint = numbers.get(rgba.join()) ?? numbers.size;
      if (paint >= MAX_PAINTS) continue;
      numbers.set(rgba.join(), paint);
      this.paints.set(rgba, 4 * paint);
      this.#paintOf.set(material, paint);
    }
  }
}

export const library = new Library();
