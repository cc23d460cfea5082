// Where the editor's camera stands.

/** @import { View } from "../../view/view.js" */
/** @import { Lot } from "./lot.js" */

const SOUTH_EAST = { yaw: 24, pitch: 38 };
const LOWEST_PITCH = 8;
/** In tiles: how far the camera's target may leave the lot, and how much is seen around a problem. */
const MARGIN = 3, SURROUNDINGS = 3;
/** In pixels: what the tool rail, the top bar and the catalog take. They are kept free even while closed, so that the lot stays put. */
const PANELS = { left: 90, top: 45, right: 10, bottom: 185 };
/** The lot's corners touch those bounds, give or take this many pixels. */
const SLACK = 4;
/** The panels grow with the window, up to this. */
const MAX_PANEL_SCALE = 1.2;

export class Framing {
  #view;
  #lot;
  #storey = 0;
  /** How many storeys above that one are shown. */
  #above = 0;
  #isUntouched = true;
  /** The part of the window that the panels leave. */
  #free = { left: 0, top: 0, right: 0, bottom: 0 };

  /**
   * @param {View} view
   * @param {Lot} lot
   * @param {AbortSignal} signal
   */
  constructor(view, lot, signal) {
    this.#view = view;
    this.#lot = lot;
    view.limitTarget({ ...lot.box(MARGIN, lot.floor(8)), low: lot.point(-MARGIN, -MARGIN, -lot.floor(4)) });
    view.camera = SOUTH_EAST;
    view.addEventListener("camera", () => {
      if (view.controls.active(performance.now())) this.#isUntouched = false;
      if (view.camera.pitch < LOWEST_PITCH) view.camera = { pitch: LOWEST_PITCH };
    });
    const resizes = new ResizeObserver(() => {
      const { left, top, right, bottom, width, height } = view.element.getBoundingClientRect();
      if (!width || !height) return;
      const share = Math.min(width / 800, height / 720, MAX_PANEL_SCALE);
      this.#free = {
        left: left + share * PANELS.left, top: top + share * PANELS.top, right: right - share * PANELS.right, bottom: bottom - share * PANELS.bottom,
      };
      view.keepWithin(this.#free);
      if (this.#isUntouched) view.frame(this.#whole, { glide: false, filled: 1 });
    });
    resizes.observe(view.element);
    signal.addEventListener("abort", () => resizes.disconnect());
  }

  /** The corner of the lot that the camera is nearest. */
  get toward() {
    const yaw = this.#view.camera.yaw * Math.PI / 180;
    return (Math.cos(yaw) >= 0 ? "s" : "n") + (Math.sin(yaw) >= 0 ? "e" : "w");
  }

  /**
   * Rises or sinks with the storey that is worked on, so that its floor is where the last one was.
   * Unless the user has moved it, the camera also makes room for what is shown above.
   * @param {number} storey
   * @param {number} above
   */
  follow(storey, above) {
    const [x, y, z] = this.#view.camera.target, rise = storey - this.#storey, grows = above !== this.#above;
    this.#storey = storey;
    this.#above = above;
    if (rise) this.#view.camera = { target: [x, y + rise * this.#lot.storeyHeight, z] };
    if (grows && this.#isUntouched) this.home();
  }

  home() {
    this.#isUntouched = true;
    this.#view.frame(this.#whole, { filled: 1 });
  }

  /** @param {{storey: number, x: number, y: number}} tile */
  closeIn({ storey, x, y }) {
    const lot = this.#lot;
    this.#isUntouched = false;
    this.#view.frame({
      low: lot.point(x - SURROUNDINGS, y - SURROUNDINGS, lot.floor(storey)),
      high: lot.point(x + 1 + SURROUNDINGS, y + 1 + SURROUNDINGS, lot.floor(storey + 1)),
    });
  }

  /**
   * Slides over to a point that is off the screen, or behind the panels.
   * @param {import("../../view/view.js").Point} point
   */
  bringInSight(point) {
    const at = this.#view.project(point), { left, top, right, bottom } = this.#free;
    if (at && at.x > left - SLACK && at.x < right + SLACK && at.y > top - SLACK && at.y < bottom + SLACK) return;
    this.#isUntouched = false;
    this.#view.camera = { target: point };
  }

  get #whole() {
    const lot = this.#lot;
    return { low: lot.point(0, 0, lot.floor(this.#storey)), high: lot.point(lot.w, lot.h, lot.floor(this.#storey + 1 + this.#above)) };
  }
}
