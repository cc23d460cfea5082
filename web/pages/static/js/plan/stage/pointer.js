// The mouse or a finger on the lot: where it is, and what is held.

/** @typedef {{x: number, y: number}} Pixel */

/** A press that strays fewer pixels than this is a click. */
const SLOP = 5;
const RIGHT = 2;

export class Pointer {
  /** @type {Pixel | null} null while it is elsewhere, or turns the camera */
  at = null;
  isDragging = false;
  /** Ctrl, or Cmd on a Mac */
  remove = false;
  /** Shift */
  whole = false;

  #owner;
  /** @type {Pixel | null} */
  #left = null;
  /** @type {Pixel | null} */
  #right = null;

  /**
   * @param {HTMLElement} surface
   * @param {AbortSignal} signal
   * @param {Record<"moved" | "pressed" | "released" | "cancelled" | "rightClicked", () => void>} owner
   */
  constructor(surface, signal, owner) {
    this.#owner = owner;
    surface.addEventListener("pointerdown", (event) => this.#press(event), { signal });
    surface.addEventListener("pointermove", (event) => this.#move(event), { signal });
    surface.addEventListener("pointerup", (event) => this.#release(event), { signal });
    surface.addEventListener("pointercancel", () => this.#lose(), { signal });
    surface.addEventListener("pointerleave", () => this.#left || this.#lose(), { signal });
    addEventListener("blur", () => this.#lose(), { signal });
    for (const type of /** @type {const} */ (["keydown", "keyup"])) {
      addEventListener(type, (event) => this.#hold(event) && owner.moved(), { signal, capture: true });
    }
  }

  /** Gives up the press, and says whether there was one. */
  cancel() {
    if (!this.#left) return false;
    this.#left = null;
    this.isDragging = false;
    this.#owner.cancelled();
    return true;
  }

  /**
   * Notes the modifiers, and says whether they have changed.
   * @param {KeyboardEvent | PointerEvent} event
   */
  #hold({ ctrlKey, metaKey, shiftKey }) {
    const { remove, whole } = this;
    this.remove = ctrlKey || metaKey;
    this.whole = shiftKey;
    return remove !== this.remove || whole !== this.whole;
  }

  /** @param {PointerEvent} event */
  #follow(event) {
    const at = (this.at = { x: event.clientX, y: event.clientY });
    const hasLeft = (/** @type {Pixel | null} */ from) => from !== null && Math.hypot(at.x - from.x, at.y - from.y) >= SLOP;
    this.#hold(event);
    this.isDragging ||= hasLeft(this.#left);
    if (hasLeft(this.#right)) this.#right = null;
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (!event.isPrimary) return this.#lose(); // two fingers move the camera
    this.#follow(event);
    if (event.button === RIGHT) this.#right = this.at;
    if (event.button !== 0) return;
    this.#left = this.at;
    this.#owner.pressed();
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (!event.isPrimary) return;
    this.#follow(event);
    if (event.button === RIGHT) this.cancel(); // a second button comes as a move
    if (event.buttons && !this.#left && !this.#right) this.at = null;
    this.#owner.moved();
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (!event.isPrimary) return;
    this.#follow(event);
    if (this.#left) this.#owner.released();
    else if (this.#right) this.#owner.rightClicked();
    this.#left = this.#right = null;
    this.isDragging = false;
    this.#owner.moved();
  }

  #lose() {
    this.at = this.#right = null;
    if (!this.cancel()) this.#owner.moved();
  }
}
