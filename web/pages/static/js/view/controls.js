// Moves a camera by mouse, touch and keyboard.

/** @typedef {"orbit" | "pan" | null} Drag */
/** @typedef {keyof typeof STEPS | "frame" | "tap"} Action */

/**
 * What is bound to nothing is left to the page's own listeners.
 * @typedef {object} Bindings
 * @property {Drag} left Shift makes any orbit a pan
 * @property {Drag} middle
 * @property {Drag} right
 * @property {Drag} touch one finger; two always pan and zoom
 * @property {boolean} wheel
 * @property {Record<string, Action>} keys by KeyboardEvent.key, with "Shift+" before a named key
 */

const TURN = 10, SLIDE = 0.08, CLOSER = 0.8;
/** Yaw, pitch, right, ahead and zoom. */
const STEPS = {
  orbitLeft: [-TURN, 0, 0, 0, 1], orbitRight: [TURN, 0, 0, 0, 1], orbitUp: [0, TURN / 2, 0, 0, 1], orbitDown: [0, -TURN / 2, 0, 0, 1],
  panLeft: [0, 0, -SLIDE, 0, 1], panRight: [0, 0, SLIDE, 0, 1], panAhead: [0, 0, 0, SLIDE, 1], panBack: [0, 0, 0, -SLIDE, 1],
  zoomIn: [0, 0, 0, 0, CLOSER], zoomOut: [0, 0, 0, 0, 1 / CLOSER],
};

/** @type {Bindings} */
const USUAL = {
  left: "orbit", middle: "pan", right: "pan", touch: "orbit", wheel: true,
  keys: {
    "ArrowLeft": "orbitLeft", "ArrowRight": "orbitRight", "ArrowUp": "orbitUp", "ArrowDown": "orbitDown",
    "Shift+ArrowLeft": "panLeft", "Shift+ArrowRight": "panRight", "Shift+ArrowUp": "panAhead", "Shift+ArrowDown": "panBack",
    "+": "zoomIn", "=": "zoomIn", "-": "zoomOut", "Home": "frame", "Enter": "tap",
  },
};
const USUAL_HELP = "Arrow keys turn, Shift and arrow keys slide, plus and minus zoom, Home shows everything, and Enter picks what is in the middle.";

const BUTTONS = /** @type {const} */ (["left", "middle", "right"]);
const DEGREES_PER_PIXEL = 0.35;
/** A press that strays fewer pixels than this is a tap. */
const TAP_SLOP = 5;
/** The camera counts as moving for this long after the last input. */
const LINGER_MS = 180;

export class Controls {
  #canvas;
  #camera;
  #owner;
  /** @type {Map<number, {x: number, y: number, drag: Drag}>} */
  #pointers = new Map();
  #dragged = false;
  #lastInput = -Infinity;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./camera.js").Camera} camera
   * @param {Partial<Bindings>} bindings
   * @param {AbortSignal} signal
   * @param {{moved(): void, reset(): void, tapped(x: number, y: number): void}} owner
   */
  constructor(canvas, camera, bindings, signal, owner) {
    /** @type {Bindings} */
    this.bindings = { ...USUAL, keys: { ...USUAL.keys }, ...bindings };
    this.#canvas = canvas;
    this.#camera = camera;
    this.#owner = owner;
    if (!bindings.keys) canvas.setAttribute("aria-description", USUAL_HELP);
    canvas.addEventListener("pointerdown", (event) => this.#press(event), { signal });
    canvas.addEventListener("pointermove", (event) => this.#move(event), { signal });
    canvas.addEventListener("pointerup", (event) => this.#release(event), { signal });
    canvas.addEventListener("pointercancel", (event) => this.#release(event), { signal });
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { signal, passive: false });
    canvas.addEventListener("keydown", (event) => this.#key(event), { signal });
    canvas.addEventListener("contextmenu", (event) => this.bindings.right && event.preventDefault(), { signal });
  }

  /** @param {number} now */
  active(now) {
    return now - this.#lastInput < LINGER_MS;
  }

  #moved() {
    this.#lastInput = performance.now();
    this.#owner.moved();
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const drag = this.bindings[event.pointerType === "touch" ? "touch" : BUTTONS[event.button]] ?? null;
    this.#dragged = this.#pointers.size > 0;
    this.#pointers.set(event.pointerId, { x: event.clientX, y: event.clientY, drag });
    this.#canvas.setPointerCapture(event.pointerId);
    if (drag && event.button === 1) event.preventDefault(); // or the browser starts scrolling
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const pointer = this.#pointers.get(event.pointerId);
    if (!pointer) return;
    const dx = event.clientX - pointer.x, dy = event.clientY - pointer.y, height = this.#canvas.clientHeight;
    if (!this.#dragged && Math.hypot(dx, dy) < TAP_SLOP) return;
    this.#dragged = true;
    pointer.x = event.clientX;
    pointer.y = event.clientY;

    const other = [...this.#pointers.values()].find((each) => each !== pointer);
    if (other) {
      const x = pointer.x - other.x, y = pointer.y - other.y;
      this.#camera.pan(-dx / height / 2, dy / height / 2);
      this.#camera.zoom(Math.max(Math.hypot(x - dx, y - dy), 1) / Math.max(Math.hypot(x, y), 1));
    } else if (!pointer.drag) {
      return;
    } else if (pointer.drag === "pan" || event.shiftKey) {
      this.#camera.pan(-dx / height, dy / height);
    } else {
      this.#camera.orbit(-dx * DEGREES_PER_PIXEL, dy * DEGREES_PER_PIXEL);
    }
    this.#canvas.classList.add("dragging");
    this.#moved();
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (!this.#pointers.delete(event.pointerId)) return;
    this.#canvas.classList.remove("dragging");
    if (!this.#dragged && event.type === "pointerup" && event.button === 0) this.#owner.tapped(event.clientX, event.clientY);
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    if (!this.bindings.wheel) return;
    event.preventDefault();
    const { left, top, width, height } = this.#canvas.getBoundingClientRect();
    // A pinch on a touchpad comes as a wheel with Ctrl, in small steps.
    const rate = event.deltaMode !== WheelEvent.DOM_DELTA_PIXEL ? 0.05 : event.ctrlKey ? 0.01 : 0.0015;
    const factor = Math.min(Math.max(Math.exp(event.deltaY * rate), 0.5), 2);
    this.#camera.zoom(factor, 2 * (event.clientX - left) / width - 1, 1 - 2 * (event.clientY - top) / height);
    this.#moved();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const action = this.bindings.keys[(event.shiftKey && event.key.length > 1 ? "Shift+" : "") + event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    this.act(action);
  }

  /**
   * Does what a key can be bound to.
   * @param {Action} action
   */
  act(action) {
    if (action === "frame") {
      this.#owner.reset();
    } else if (action === "tap") {
      const { left, top, width, height } = this.#canvas.getBoundingClientRect();
      this.#owner.tapped(left + width / 2, top + height / 2);
    } else {
      const [yaw, pitch, right, ahead, zoom] = STEPS[action];
      this.#camera.orbit(yaw, pitch);
      this.#camera.pan(right, ahead);
      this.#camera.zoom(zoom);
      this.#moved();
    }
  }
}
