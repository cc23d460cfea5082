// What is drawn in front of the 3D view, and so costs it no frame: the footprint, the tip and the rooms' names.
import { h, setText, showEach, svg } from "../../ui/dom.js";
import { count } from "../../ui/format.js";
import { STREET } from "./overlays.js";

/** @import { View } from "../../view/view.js" */
/** @import { Line, Room } from "../drawing.js" */
/** @import { Lot, Spot } from "./lot.js" */

const TIP_GAP = 18;
/** A room's name is left out where a tile is fewer pixels across than this. */
const MIN_TILE_PIXELS = 14;

export class Signs {
  #view;
  #lot;
  #path = svg("path", {});
  #corner = svg("path", { class: "corner" });
  #footprint = svg("svg", { class: "plan-footprint" }, this.#path, this.#corner);
  #names = h("div", { class: "plan-names" });
  #tip = h("p", { class: "plan-tip", role: "status" });
  #cursor = h("div", { class: "plan-cursor", hidden: true });
  element = h("div", { class: "plan-signs" }, this.#names, this.#footprint, this.#cursor, this.#tip);
  /** @type {{x: number, y: number, height: number, name: string, size?: number, reachable?: boolean}[]} */
  #labels = [];

  /**
   * @param {View} view
   * @param {Lot} lot
   */
  constructor(view, lot) {
    this.#view = view;
    this.#lot = lot;
    view.addEventListener("camera", () => this.#placeNames());
  }

  /**
   * @param {Line[]} lines
   * @param {number} height
   * @param {"good" | "bad" | "plain"} tone
   * @param {Spot} [corner]
   */
  footprint(lines, height, tone, corner) {
    /** @type {(line: number[]) => string} */
    const segment = ([x1, y1, x2, y2]) => {
      const from = this.#pixel(x1, y1, height), to = this.#pixel(x2, y2, height);
      return from && to ? `M${from.x} ${from.y}L${to.x} ${to.y}` : "";
    };
    this.#path.setAttribute("d", lines.map(segment).join(""));
    this.#corner.setAttribute("d", corner ? segment([corner.x, corner.y, corner.x, corner.y]) : "");
    this.element.dataset.tone = tone;
  }

  /**
   * @param {string} text
   * @param {{x: number, y: number} | null} at the pointer
   */
  tip(text, at) {
    const tip = this.#tip;
    setText(tip, at ? text : "");
    if (!at || !text) return;
    const { left, top, right } = this.element.getBoundingClientRect();
    const x = Math.min(at.x + TIP_GAP, right - tip.offsetWidth);
    tip.style.translate = `${x - left}px ${at.y + TIP_GAP - top}px`;
  }

  /**
   * Marks the keyboard's cursor.
   * @param {{x: number, y: number} | null} at
   * @param {boolean} isDragging
   */
  cursor(at, isDragging) {
    this.#cursor.hidden = !at;
    if (!at) return;
    const { left, top } = this.element.getBoundingClientRect();
    this.#cursor.classList.toggle("dragging", isDragging);
    this.#cursor.style.translate = `calc(${at.x - left}px - 50%) calc(${at.y - top}px - 50%)`;
  }

  /**
   * @param {Room[]} rooms
   * @param {number} storey
   */
  name(rooms, storey) {
    const lot = this.#lot;
    this.#labels = [
      { x: lot.w / 2, y: lot.h + STREET[1] + 0.4, height: 0, name: "Street, door side" },
      { x: lot.w + STREET[1] + 0.2, y: lot.h / 2, height: 0, name: "Door side" },
      ...rooms.map(({ name, size, reachable, label: [x, y] }) => ({ x, y, height: lot.floor(storey), name, size, reachable })),
    ];
    showEach(this.#names, this.#labels, ({ name, size, reachable }) => (size
      ? h("span", {}, name, h("small", {}, count(size, "tile")), !reachable && h("small", { class: "shut" }, "No way in"))
      : h("span", { class: "side" }, name)));
    this.#placeNames();
  }

  #placeNames() {
    const places = this.#labels.map(({ x, y, height }) => {
      const at = this.#pixel(x, y, height), beside = this.#pixel(x + 1, y + 1, height), other = this.#pixel(x + 1, y - 1, height);
      return at && beside && other && Math.max(Math.abs(beside.x - at.x), Math.abs(other.x - at.x)) >= MIN_TILE_PIXELS ? at : null;
    });
    places.forEach((at, i) => {
      const label = /** @type {HTMLElement} */ (this.#names.children[i]);
      label.hidden = !at;
      if (at) label.style.translate = `calc(${at.x}px - 50%) calc(${at.y}px - 50%)`;
    });
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} height
   */
  #pixel(x, y, height) {
    const at = this.#view.project(this.#lot.point(x, y, height)), { left, top } = this.element.getBoundingClientRect();
    return at && { x: Math.round(at.x - left), y: Math.round(at.y - top) };
  }
}
