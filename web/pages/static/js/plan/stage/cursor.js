// The tool on the pointer, or on the keyboard's cursor: it previews strokes, and hands in the finished ones.
import { count } from "../../ui/format.js";
import { Pointer } from "./pointer.js";
import { isSameStroke } from "./site.js";

/** @import { Ray, View } from "../../view/view.js" */
/** @import { Editor } from "../editor.js" */
/** @import { Framing } from "./framing.js" */
/** @import { Aimed } from "./gestures.js" */
/** @import { KeyCursor } from "./key_cursor.js" */
/** @import { KeyAction } from "./keys.js" */
/** @import { Pixel } from "./pointer.js" */
/** @import { Signs } from "./signs.js" */
/** @import { Site } from "./site.js" */

/** The tools that change nothing, and what they say. */
const PASSIVE = /** @type {Record<string, string | undefined>} */ ({ eyedropper: "Take this up", excerpt: "Keep this area" });
/** After a stroke, the pointer has to go this many pixels for the next preview, which would hide what was just done. */
const PAUSE_PIXELS = 12;

export class Cursor {
  #editor;
  #view;
  #site;
  #signs;
  #framing;
  #canvas;
  #pointer;
  #keys;
  /** @type {Pixel | null} where the pointer was left when the keys took over */
  #parked = null;
  /** @type {{ray: Ray, context: string} | null} where the button went down */
  #press = null;
  /** @type {Pixel & {context: string} | null} where the last stroke ended */
  #pause = null;
  /** @type {Aimed | null} */
  #aimed = null;
  #hadTool = false;

  /**
   * @param {{editor: Editor, view: View, site: Site, signs: Signs, framing: Framing, keys: KeyCursor, canvas: HTMLElement, signal: AbortSignal}} parts
   */
  constructor({ editor, view, site, signs, framing, keys, canvas, signal }) {
    this.#editor = editor;
    this.#view = view;
    this.#site = site;
    this.#signs = signs;
    this.#framing = framing;
    this.#canvas = canvas;
    this.#keys = keys;
    this.#pointer = new Pointer(canvas, signal, {
      moved: () => {
        const { at } = this.#pointer;
        if (at && !isNear(at, (this.#parked ??= at))) this.#dropKeys();
        this.update();
      },
      pressed: () => {
        this.#dropKeys();
        this.#begin();
      },
      released: () => this.#finish(),
      cancelled: () => this.#end(),
      rightClicked: () => {
        const { tool } = editor;
        this.#dropKeys();
        void this.#chooseFrontDoor()?.then((isDoor) => isDoor === false && editor.tool === tool && editor.set({ tool: null }));
      },
    });
    site.addEventListener("shown", () => queueMicrotask(() => this.update()));
    site.addEventListener("change", () => this.#showSigns());
  }

  /** Gives up a drag, and says whether there was one. */
  cancel() {
    if (!this.#press) return false;
    if (!this.#pointer.cancel()) this.#end();
    return true;
  }

  /**
   * Moves the keyboard's cursor.
   * @param {number} right
   * @param {number} ahead
   */
  step(right, ahead) {
    this.#takeKeys();
    this.#keys.step(right, ahead);
    this.#pause = null;
    this.#framing.bringInSight(this.#keys.point);
    this.update();
  }

  /**
   * Does something at the keyboard's cursor. If that is not on the lot, it only appears.
   * @param {KeyAction} action
   */
  act(action) {
    if (!this.#keys.isShown) return this.step(0, 0);
    if (action === "frontDoor") return void this.#chooseFrontDoor();
    if (action === "drag" && this.cancel()) return;
    if (!this.#press) this.#begin();
    if (action !== "drag") this.#finish(action === "remove");
  }

  /** Looks again at what the pointer is on. */
  update() {
    if (this.#hadTool && !this.#editor.tool) this.#dropKeys();
    this.#hadTool = this.#editor.tool !== null;
    const at = this.#at, pause = this.#pause;
    if (this.#press && this.#press.context !== this.#context) this.cancel();
    if (pause && !(at && pause.context === this.#grip && isNear(at, pause))) this.#pause = null;
    const drag = !this.#pause && this.#drag;
    this.#aimed = drag ? this.#site.aimDrag(drag) : null;
    const stroke = this.#aimed?.stroke;
    this.#site.preview(stroke && !PASSIVE[stroke.tool] ? stroke : null);
    this.#showSigns();
    this.#editor.set({ keys: this.#keys.isShown ? (this.#press ? "dragging" : "aiming") : null });
  }

  /** A drag does not outlive a change in this. */
  get #context() {
    return `${this.#editor.tool} ${this.#editor.storey}`;
  }

  /** Nor a pause one in this. */
  get #grip() {
    return JSON.stringify([this.#context, { ...this.#editor.hand(), plan: 0 }]);
  }

  get #at() {
    return this.#keys.isShown ? this.#view.project(this.#keys.point) : this.#pointer.at;
  }

  get #ray() {
    const { at } = this.#pointer;
    return this.#keys.isShown ? this.#keys.ray : at && this.#view.ray(at.x, at.y);
  }

  /** The pointer's state now, which can be aimed at the plan of a later moment. */
  get #drag() {
    const editor = this.#editor, here = this.#ray, { remove, whole } = this.#pointer;
    const hand = editor.tool && PASSIVE[editor.tool] ? { tool: editor.tool } : editor.hand();
    if (!here || !hand || editor.standing) return null;
    const start = this.#press?.ray ?? here;
    const isDragging = this.#keys.isShown ? JSON.stringify(start) !== JSON.stringify(here) : this.#press && this.#pointer.isDragging;
    return { hand, remove, whole, start, end: isDragging ? here : null };
  }

  #takeKeys() {
    this.#canvas.focus({ preventScroll: true }); // or Enter would press a panel's button
    if (this.#keys.isShown) return;
    this.cancel();
    this.#parked = this.#pointer.at;
    this.#keys.isShown = true;
  }

  #dropKeys() {
    if (!this.#keys.isShown) return;
    this.#keys.isShown = false;
    this.#press = null;
  }

  #begin() {
    const ray = this.#ray;
    this.#press = ray && this.#editor.tool ? { ray, context: this.#context } : null;
    this.#pause = null;
    this.update();
  }

  #finish(removes = false) {
    const editor = this.#editor, drag = this.#press && this.#drag;
    this.#press = null;
    if (!drag) return;
    drag.remove ||= removes;
    if (editor.tool === "eyedropper") {
      void this.#site.sample(drag);
    } else if (editor.tool === "excerpt") {
      const area = this.#site.aimDrag(drag)?.stroke;
      if (area?.to) editor.excerpt(area.from, area.to);
    } else {
      void this.#site.apply({ drag });
      if (editor.hand()?.tool === "move") editor.choose({ turns: 0 });
    }
    this.#end();
  }

  #end() {
    const at = this.#at;
    this.#press = null;
    this.#pause = at && { ...at, context: this.#grip };
    this.update();
  }

  #chooseFrontDoor() {
    const door = this.#ray;
    if (!door || this.#editor.standing) return undefined;
    const done = this.#site.apply({ door });
    this.#end();
    return done;
  }

  #showSigns() {
    const aimed = this.#aimed, { previewed, trouble, stalled } = this.#site, at = this.#at;
    const passive = aimed && PASSIVE[aimed.stroke.tool], answer = aimed && !passive ? previewed?.answer : null;
    // Until the server has answered, the outline is the pointer's own, and the colour and the words are the last ones.
    const isAnswered = answer?.footprint.length && isSameStroke(aimed?.stroke, previewed?.stroke);
    const complaint = stalled ? `${count(stalled, "edit")} will be made when the server is back` : aimed && (trouble || answer?.refusal || answer?.problem);
    this.#signs.footprint(isAnswered ? answer.footprint : aimed?.guide ?? [], aimed?.height ?? 0, complaint ? "bad" : answer ? "good" : "plain", aimed?.corner);
    this.#signs.tip(complaint || passive || answer?.tip || "", at);
    this.#signs.cursor(this.#keys.isShown ? at : null, this.#press !== null);
  }
}

/**
 * @param {Pixel} a
 * @param {Pixel} b
 */
function isNear(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y) < PAUSE_PIXELS;
}
