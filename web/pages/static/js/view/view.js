// The 3D view of bricks. Space is the game's: right-handed, y up, 0.8 units to a stud.

import { Arrivals } from "./arrivals.js";
import { Camera } from "./camera.js";
import { Controls } from "./controls.js";
import { Overlays } from "./overlays.js";
import { unpack } from "./parts.js";
import { pick } from "./picking.js";
import { APPEAR_MS, Scene } from "./scene.js";
import { Surface } from "./surface.js";

export { unpack } from "./parts.js";
export { picture } from "./picture.js";

/** @typedef {import("./space.js").Point} Point */
/** @typedef {import("./space.js").Box} Box */
/** @typedef {import("./space.js").Ray} Ray */
/** @typedef {import("./parts.js").Parts} Parts */
/** @typedef {import("./camera.js").Pose} Pose */

/**
 * @typedef {object} Placement
 * @property {ArrayLike<number>} [position] x, y, z
 * @property {ArrayLike<number>} [rotation] a quaternion: w, x, y, z
 * @property {boolean} [appear] drop the bricks in, from the bottom up
 */

/**
 * @typedef {object} Options
 * @property {string} [label] what a screen reader calls the view
 * @property {boolean} [turning] turn slowly until the user moves the camera
 * @property {Partial<import("./controls.js").Bindings>} [controls] which buttons and keys move the camera
 * @property {number} [ground] the ground's height; without it, the ground lies under the lowest brick
 * @property {Box} [site] what the ground is spread under; without it, the bricks
 * @property {boolean} [brisk] for bricks that follow the pointer: draw studs only where a moving frame could
 */

const TURN_DEGREES_PER_MS = 0.004;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Keyed groups of bricks, drawn only when something has changed. `element` fills its parent.
 * Every x and y is in CSS pixels of the window, like an event's clientX and clientY.
 *
 * Events: "drawn" once all that was asked for is on screen; "camera" in each frame in which the camera
 * has moved; "tap", a MouseEvent, for a click or touch that was no drag, and for Enter (at the middle).
 */
export class View extends EventTarget {
  /** `drawCalls` and `triangles` are of the last frame's bricks. `uploaded` counts bytes of instances ever sent. */
  stats = { bricks: 0, groups: 0, shapes: 0, drawCalls: 0, triangles: 0, studs: false, frames: 0, uploaded: 0 };
  /** Whether the camera circles by itself. */
  #turning;
  #brisk;

  #surface;
  #life = new AbortController();
  #scene = new Scene();
  #camera = new Camera();
  #overlays = new Overlays();
  #arrivals = new Arrivals({
    arrived: (key, parts, placement) => this.#add(key, parts, placement),
    tried: (trouble) => this.#surface.say(trouble),
  });
  /** @type {{what: string[] | Box | undefined, glide: boolean, filled?: number} | null} */
  #framing = null;
  /** @type {(() => void)[]} */
  #watchers = [];
  #request = 0;
  #settled = false;
  #animateUntil = 0;
  #cameraSeen = -1;

  /** @param {Options} [options] */
  constructor({ label = "3D view of bricks", turning = false, controls = {}, ground, site, brisk = false } = {}) {
    super();
    const signal = this.#life.signal;
    this.#turning = turning && !stillness.matches;
    this.#scene.groundHeight = ground;
    this.#scene.groundUnder = site;
    this.#brisk = brisk;
    this.#surface = new Surface(label, signal, () => this.#invalidate());
    this.element = this.#surface.element;

    /** Its `bindings` may be changed at any time. */
    this.controls = new Controls(this.#surface.canvas, this.#camera, controls, signal, {
      moved: () => { this.turning = false; },
      reset: () => this.frame(),
      tapped: (clientX, clientY) => this.dispatchEvent(new MouseEvent("tap", { clientX, clientY })),
    });
    this.#invalidate();
  }

  /**
   * Adds a group or replaces it, at the cost of that group alone. Missing shapes are fetched first.
   * @param {string} key
   * @param {string | Uint8Array | Parts} parts packed parts as the API gives them, or what `unpack` made of them
   * @param {Placement} [placement]
   */
  set(key, parts, placement = {}) {
    this.#arrivals.expect(key, unpack(parts), placement);
    this.#invalidate();
  }

  /** @param {string} key */
  remove(key) {
    this.#arrivals.waiting.delete(key);
    this.#scene.remove(key);
    this.#invalidate();
  }

  clear() {
    this.#arrivals.waiting.clear();
    this.#scene.clear();
    this.#invalidate();
  }

  /** @param {string} key */
  has(key) {
    return this.#arrivals.waiting.has(key) || this.#scene.groups.has(key);
  }

  /**
   * The box around some groups, or all; null if none of them has arrived.
   * @param {Iterable<string>} [keys]
   */
  bounds(keys) {
    return structuredClone(this.#scene.bounds(typeof keys === "string" ? [keys] : keys));
  }

  /**
   * Lights up these groups and no others.
   * @param {string | string[] | null} keys
   */
  highlight(keys) {
    this.#scene.highlight(typeof keys === "string" ? [keys] : keys ?? []);
    this.#invalidate();
  }

  /**
   * Fits the camera to some groups, a box, or everything, as soon as the groups have arrived.
   * @param {Iterable<string> | Box} [what]
   * @param {{glide?: boolean, filled?: number}} [options] `filled` is the share of the view that it may take
   */
  frame(what, { glide = true, filled } = {}) {
    const fixed = typeof what === "string" ? [what] : !what || "low" in what ? what : [...what];
    this.#framing = { what: fixed, glide: glide && this.#animates, filled };
    this.#invalidate();
  }

  /** @returns {Pose} */
  get camera() {
    return this.#camera.pose();
  }

  /** @param {Partial<Pose>} pose */
  set camera(pose) {
    this.moveCamera(pose, { glide: false });
  }

  /**
   * @param {Partial<Pose>} pose
   * @param {{glide?: boolean}} [options]
   */
  moveCamera(pose, { glide = true } = {}) {
    this.#framing = null;
    this.#camera.go(pose, glide && this.#animates);
    this.#invalidate();
  }

  /**
   * Keeps the camera's target inside a box, or frees it.
   * @param {Box | null} box
   */
  limitTarget(box) {
    this.#camera.limit(box);
    this.#invalidate();
  }

  /**
   * Centres and frames things in what panels leave free of the view.
   * @param {{left: number, top: number, right: number, bottom: number}} free
   */
  keepWithin({ left, top, right, bottom }) {
    const all = this.#measure();
    this.#camera.free = {
      x: (left + right - 2 * all.left) / all.width - 1, y: 1 - (top + bottom - 2 * all.top) / all.height,
      width: (right - left) / all.width, height: (bottom - top) / all.height,
    };
    this.#camera.version++;
    this.#invalidate();
  }

  /** Whether a full frame of these bricks holds the page up. */
  get isSlow() {
    const { pace } = this.#surface;
    return pace.crawling || pace.needsDots(this.#scene.bricks);
  }

  /** Whether there is no graphics card. */
  get isSoftware() {
    return this.#surface.renderer?.software ?? false;
  }

  get turning() {
    return this.#turning;
  }

  set turning(on) {
    this.#turning = on && this.#animates;
    this.#invalidate();
  }

  /**
   * Shows a named layer of lines and triangles, or with null takes it away.
   * @param {string} name
   * @param {import("./overlays.js").Layer | null} layer
   */
  overlay(name, layer) {
    this.#overlays.set(name, layer);
    this.#invalidate();
  }

  /**
   * The line of sight through a pixel.
   * @param {number} x
   * @param {number} y
   * @returns {Ray}
   */
  ray(x, y) {
    const { left, top, width, height } = this.#measure();
    return this.#camera.ray(2 * (x - left) / width - 1, 1 - 2 * (y - top) / height);
  }

  /**
   * Where a point is on screen; null if it is behind the camera.
   * @param {Point} point
   * @returns {{x: number, y: number} | null}
   */
  project(point) {
    const { left, top, width, height } = this.#measure();
    const at = this.#camera.project(point);
    return at && { x: left + (at[0] + 1) / 2 * width, y: top + (1 - at[1]) / 2 * height };
  }

  /**
   * The nearest brick surface under a pixel.
   * @param {number} x
   * @param {number} y
   * @returns {import("./picking.js").Hit | null} its `key`, `point` and more
   */
  pick(x, y) {
    return pick(this.#scene.groups.values(), this.ray(x, y));
  }

  /**
   * Resolves once all that was asked for is on screen, or there is nothing to draw it with.
   * @returns {Promise<void>}
   */
  drawn() {
    return this.#settled ? Promise.resolve() : new Promise((resolve) => this.#watchers.push(resolve));
  }

  /** Frees the graphics context, of which a page has few, and removes the element. */
  dispose() {
    this.#life.abort();
    cancelAnimationFrame(this.#request);
    this.#arrivals.waiting.clear();
    this.#scene.clear();
    this.#settle();
  }

  get #animates() {
    return !stillness.matches && !this.isSlow;
  }

  #measure() {
    const rect = this.#surface.canvas.getBoundingClientRect();
    if (rect.width > 0 && rect.height > 0) this.#camera.aspect = rect.width / rect.height;
    return rect;
  }

  /**
   * @param {string} key
   * @param {Parts} parts
   * @param {Placement} placement
   */
  #add(key, parts, { position, rotation, appear }) {
    const born = appear && this.#animates ? performance.now() : undefined;
    this.#scene.set(key, parts, { position, rotation, born });
    if (born !== undefined) this.#animateUntil = born + APPEAR_MS;
    this.#invalidate();
  }

  #invalidate() {
    if (this.#life.signal.aborted) return;
    if (this.#settled || !this.element.dataset.state) this.element.dataset.state = "busy";
    this.#settled = false;
    this.#schedule();
  }

  #schedule() {
    this.#request ||= requestAnimationFrame(this.#tick);
  }

  /** @param {number} now */
  #tick = (now) => {
    this.#request = 0;
    const { canvas, renderer, pace } = this.#surface, { waiting } = this.#arrivals, camera = this.#camera;
    const width = canvas.clientWidth, height = canvas.clientHeight;
    const visible = width > 0 && height > 0;
    const elapsed = pace.begin(now);
    if (visible) camera.aspect = width / height;
    if (visible && this.#framing && (waiting.size === 0 || "low" in (this.#framing.what ?? {}))) this.#fit(this.#framing);

    const gliding = camera.advance(now);
    if (!this.#animates) this.#turning = false;
    if (this.#turning && !gliding) camera.orbit(elapsed * TURN_DEGREES_PER_MS, 0);
    const moved = camera.version !== this.#cameraSeen;
    const animating = gliding || now < this.#animateUntil;
    this.#cameraSeen = camera.version;

    let again = false;
    if (renderer && visible) {
      const ratio = Math.min(devicePixelRatio, 2);
      const moving = animating || this.#turning || this.controls.active(now - pace.patience(this.#scene.bricks));
      const detail = this.#detail(moving, height * ratio);
      renderer.resize(width, height, ratio);
      renderer.draw(this.#scene, camera, this.#overlays, now, detail, this.stats);
      pace.end(detail === "studs" ? this.stats.triangles : 0, moving);
      again = moving;
    }
    const done = waiting.size === 0 && (!again || this.#turning && !animating);
    if (done && !this.#settled) this.#settle();
    if (again) this.#schedule();
    if (moved) this.dispatchEvent(cameraEvent);
  };

  /**
   * @param {boolean} moving
   * @param {number} height in pixels
   */
  #detail(moving, height) {
    const scene = this.#scene, { pace } = this.#surface;
    if (moving && pace.needsDots(scene.bricks)) return "dots";
    return pace.allowsStuds(scene.triangles, moving || this.#brisk) && this.#camera.resolvesStuds(scene.bounds(), height) ? "studs" : "bodies";
  }

  /** @param {{what: string[] | Box | undefined, glide: boolean, filled?: number}} framing */
  #fit({ what, glide, filled }) {
    const isBox = what && "low" in what, box = isBox ? what : this.#scene.bounds(what);
    this.#framing = null;
    if (box) this.#camera.go(this.#camera.fitted(box, isBox ? [box] : this.#scene.boxes(what), filled), glide);
  }

  #settle() {
    this.#settled = true;
    Object.assign(this.stats, { bricks: this.#scene.bricks, groups: this.#scene.groups.size, shapes: this.#scene.shapes });
    for (const [name, value] of Object.entries(this.stats)) this.element.dataset[name] = String(value);
    this.element.dataset.state = this.#surface.renderer ? "drawn" : "unavailable";
    for (const resolve of this.#watchers.splice(0)) resolve();
    this.dispatchEvent(new Event("drawn"));
  }
}

const cameraEvent = new Event("camera");
