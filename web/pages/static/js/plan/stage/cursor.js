// The tool on the pointer: it previews strokes, and hands in the finished ones.
import { count } from "../../ui/format.js";
import { strokeOf } from "./gestures.js";
import { Pointer } from "./pointer.js";
import { isSameStroke } from "./site.js";

/** @import { Ray, View } from "../../view/view.js" */
/** @import { Outlook } from "../drawing.js" */
/** @import { Editor } from "../editor.js" */
/** @import { Aimed } from "./gestures.js" */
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
  #pointer;
  /** @type {{ray: Ray, context: string} | null} where the button went down */
  #press = null;
  /** @type {{x: number, y: number, context: string} | null} where the last stroke ended */
  #pause = null;
  /** @type {Aimed | null} */
  #aimed = null;

  /** @param {{editor: Editor, view: View, site: Site, signs: Signs, canvas: HTMLElement, signal: AbortSignal}} parts */
  constructor({ editor, view, site, signs, canvas, signal }) {
    this.#editor = editor;
    this.#view = view;
    this.#site = site;
    this.#signs = signs;
    this.#pointer = new Pointer(canvas, signal, {
      moved: () => this.update(),
      pressed: () => this.#begin(),
      released: () => this.#finish(),
      cancelled: () => this.#end(),
      rightClicked: () => this.#rightClick(),
    });
    site.addEventListener("shown", () => queueMicrotask(() => this.update()));
    site.addEventListener("change", () => this.#showSigns());
  }

  /** Gives up a drag, and says whether there was one. */
  cancel() {
    return this.#press !== null && this.#pointer.cancel();
  }

  /** Looks again at what the pointer is on. */
  update() {
    const { at } = this.#pointer, pause = this.#pause;
    if (this.#press && this.#press.context !== this.#context) this.cancel();
    if (pause && !(at && pause.context === this.#grip && Math.hypot(at.x - pause.x, at.y - pause.y) < PAUSE_PIXELS)) this.#pause = null;
    this.#aimed = (!this.#pause && this.#gesture()?.()) || null;
    const stroke = this.#aimed?.stroke;
    this.#site.preview(stroke && !PASSIVE[stroke.tool] ? stroke : null);
    this.#showSigns();
  }

  /** A drag does not outlive a change in this. */
  get #context() {
    return `${this.#editor.tool} ${this.#editor.storey}`;
  }

  /** Nor a pause one in this. */
  get #grip() {
    return JSON.stringify([this.#context, { ...this.#editor.hand(), plan: 0 }]);
  }

  /** The pointer's state now, as a function that aims it at the plan of a later moment. */
  #gesture() {
    const editor = this.#editor, site = this.#site, { at, isDragging, remove, whole } = this.#pointer;
    const hand = editor.tool && PASSIVE[editor.tool] ? { tool: editor.tool } : editor.hand();
    if (!at || !hand || editor.standing) return null;
    const here = this.#view.ray(at.x, at.y), start = this.#press?.ray ?? here, end = this.#press && isDragging ? here : null;
    return (/** @type {Outlook | undefined} */ outlook = undefined) => strokeOf({
      hand, remove, whole, furniture: editor.catalog.furniture, start: site.aim(start, outlook), end: end && site.aim(end, outlook),
    });
  }

  #begin() {
    const { at } = this.#pointer;
    if (!at || !this.#editor.tool) return;
    this.#press = { ray: this.#view.ray(at.x, at.y), context: this.#context };
    this.#pause = null;
    this.update();
  }

  #finish() {
    const editor = this.#editor, gesture = this.#press && this.#gesture();
    this.#press = null;
    if (!gesture) return;
    /** @param {Outlook} [outlook] */
    const stroke = (outlook) => gesture(outlook)?.stroke;
    if (editor.tool === "eyedropper") {
      void this.#site.sample(stroke);
    } else if (editor.tool === "excerpt") {
      const area = stroke();
      if (area?.to) editor.excerpt(area.from, area.to);
    } else {
      void this.#site.apply(stroke);
      if (editor.hand()?.tool === "move") editor.choose({ turns: 0 });
    }
    this.#end();
  }

  #end() {
    const { at } = this.#pointer;
    this.#press = null;
    this.#pause = at && { ...at, context: this.#grip };
    this.update();
  }

  #rightClick() {
    const { at } = this.#pointer, editor = this.#editor;
    if (!at || editor.standing) return;
    const ray = this.#view.ray(at.x, at.y), { tool } = editor;
    void this.#site.apply((outlook) => {
      const door = this.#site.aim(ray, outlook).wall(0.3, { outlines: true });
      if (door?.wall?.kind === "door") return { tool: "front_door", storey: door.storey, from: door.tile, side: door.side };
      if (editor.tool === tool) editor.set({ tool: null });
      return null;
    });
    this.#end();
  }

  #showSigns() {
    const aimed = this.#aimed, { previewed, trouble, stalled } = this.#site, { at } = this.#pointer;
    const passive = aimed && PASSIVE[aimed.stroke.tool], answer = aimed && !passive ? previewed?.answer : null;
    // Until the server has answered, the outline is the pointer's own, and the colour and the words are the last ones.
    const isAnswered = answer?.footprint.length && isSameStroke(aimed?.stroke, previewed?.stroke);
    const complaint = stalled ? `${count(stalled, "edit")} will be made when the server is back` : aimed && (trouble || answer?.refusal);
    this.#signs.footprint(isAnswered ? answer.footprint : aimed?.guide ?? [], aimed?.height ?? 0, complaint ? "bad" : answer ? "good" : "plain", aimed?.corner);
    this.#signs.tip(complaint || passive || answer?.tip || "", at);
  }
}
