// The 3D view of bricks. Space is the game's: right-handed, y up, 0.8 units to a stud.

import { Camera } from "./camera.js";
import { Controls } from "./controls.js";
import { library } from "./library.js";
import { Overlays } from "./overlays.js";
import { Pace } from "./pace.js";
import { unpack } from "./parts.js";
import { pick } from "./picking.js";
import { Renderer } from "./renderer.js";
import { APPEAR_MS, Scene } from "./scene.js";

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

const RETRY_MS = 3000;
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
  element = document.createElement("div");
  /** `drawCalls` and `triangles` are of the last frame's bricks. `uploaded` counts bytes of instances ever sent. */
  stats = { bricks: 0, groups: 0, shapes: 0, drawCalls: 0, triangles: 0, studs: false, frames: 0, uploaded: 0 };
  /** Whether the camera circles by itself. */
  #turning;
  #brisk;

  #canvas = document.createElement("canvas");
  #notice = document.createElement("p");
  #life = new AbortController();
  #scene = new Scene();
  #camera = new Camera();
  #overlays = new Overlays();
  #pace = new Pace();
  #resizes = new ResizeObserver(() => this.#invalidate());
  /** @type {Renderer | null} */
  #renderer = null;
  /** @type {Map<string, {parts: Parts, placement: Placement}>} groups that wait for their shapes */
  #waiting = new Map();
  #loading = false;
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
    const canvas = this.#canvas, signal = this.#life.signal;
    this.#turning = turning && !stillness.matches;
    this.#scene.groundHeight = ground;
    this.#scene.groundUnder = site;
    this.#brisk = brisk;
    this.element.className = "brick-view";
    this.element.append(canvas, this.#notice);
    this.#notice.setAttribute("role", "status");
    canvas.tabIndex = 0;
    canvas.setAttribute("role", "application");
    canvas.setAttribute("aria-label", label);

    /** Its `bindings` may be changed at any time. */
    this.controls = new Controls(canvas, this.#camera, controls, signal, {
      moved: () => { this.turning = false; },
      reset: () => this.frame(),
      tapped: (clientX, clientY) => this.dispatchEvent(new MouseEvent("tap", { clientX, clientY })),
    });

    const gl = canvas.getContext("webgl2", { alpha: false });
    if (gl) this.#start(gl);
    else this.#stop("The 3D view needs WebGL 2, which this browser lacks or has turned off.");
    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault();
      this.#stop("Waiting for the graphics card…");
    }, { signal });
    canvas.addEventListener("webglcontextrestored", () => gl && this.#start(gl), { signal });
    this.#resizes.observe(this.element);
    this.#watchPixelRatio();
  }

  /**
   * Adds a group or replaces it, at the cost of that group alone. Missing shapes are fetched first.
   * @param {string} key
   * @param {string | Uint8Array | Parts} parts packed parts as the API gives them, or what `unpack` made of them
   * @param {Placement} [placement]
   */
  set(key, parts, placement = {}) {
    const list = unpack(parts);
    this.#waiting.delete(key);
    if (library.has(list)) {
      this.#add(key, list, placement);
    } else {
      this.#waiting.set(key, { parts: list, placement });
      void this.#load();
    }
    this.#invalidate();
  }

  /** @param {string} key */
  remove(key) {
    this.#waiting.delete(key);
    this.#scene.remove(key);
    this.#invalidate();
  }

  clear() {
    this.#waiting.clear();
    this.#scene.clear();
    this.#invalidate();
  }

  /** @param {string} key */
  has(key) {
    return this.#waiting.has(key) || this.#scene.groups.has(key);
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
    return this.#pace.crawling || this.#pace.needsDots(this.#scene.bricks);
  }

  /** Whether there is no graphics card. */
  get isSoftware() {
    return this.#renderer?.software ?? false;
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
    this.#resizes.disconnect();
    cancelAnimationFrame(this.#request);
    this.#waiting.clear();
    this.#scene.clear();
    this.#renderer?.gl.getExtension("WEBGL_lose_context")?.loseContext();
    this.#renderer = null;
    this.element.remove();
    this.#settle();
  }

  /** @param {WebGL2RenderingContext} gl */
  #start(gl) {
    this.#renderer = new Renderer(gl);
    this.#pace = new Pace(this.#renderer.software);
    this.#notice.textContent = "";
    this.#invalidate();
  }

  /** @param {string} why */
  #stop(why) {
    this.#renderer = null;
    this.#notice.textContent = why;
    this.#invalidate();
  }

  get #animates() {
    return !stillness.matches && !this.isSlow;
  }

  #watchPixelRatio() {
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", () => {
      this.#watchPixelRatio();
      this.#invalidate();
    }, { once: true, signal: this.#life.signal });
  }

  #measure() {
    const rect = this.#canvas.getBoundingClientRect();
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
  }

  async #load() {
    if (this.#loading) return;
    this.#loading = true;
    await Promise.resolve(); // so that groups set together share one request
    while (this.#waiting.size > 0) {
      let trouble = "";
      try {
        await library.load([...this.#waiting.values()].map((group) => group.parts));
      } catch {
        trouble = "The bricks' shapes did not load. Trying again…";
      }
      if (this.#renderer) this.#notice.textContent = trouble;
      for (const [key, { parts, placement }] of this.#waiting) {
        if (library.has(parts)) this.set(key, parts, placement);
      }
      if (trouble) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
    this.#loading = false;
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
    const canvas = this.#canvas, camera = this.#camera, renderer = this.#renderer;
    const width = canvas.clientWidth, height = canvas.clientHeight;
    const visible = width > 0 && height > 0;
    const elapsed = this.#pace.begin(now);
    if (visible) camera.aspect = width / height;
    if (visible && this.#framing && (this.#waiting.size === 0 || "low" in (this.#framing.what ?? {}))) this.#fit(this.#framing);

    const gliding = camera.advance(now);
    if (!this.#animates) this.#turning = false;
    if (this.#turning && !gliding) camera.orbit(elapsed * TURN_DEGREES_PER_MS, 0);
    const moved = camera.version !== this.#cameraSeen;
    const animating = gliding || now < this.#animateUntil;
    this.#cameraSeen = camera.version;

    let again = false;
    if (renderer && visible) {
      const ratio = Math.min(devicePixelRatio, 2);
      const moving = animating || this.#turning || this.controls.active(now - this.#pace.patience(this.#scene.bricks));
      const detail = this.#detail(moving, height * ratio);
      renderer.resize(width, height, ratio);
      renderer.draw(this.#scene, camera, this.#overlays, now, detail, this.stats);
      this.#pace.end(detail === "studs" ? this.stats.triangles : 0, moving);
      again = moving;
    }
    const done = this.#waiting.size === 0 && (!again || this.#turning && !animating);
    if (done && !this.#settled) this.#settle();
    if (again) this.#schedule();
    if (moved) this.dispatchEvent(cameraEvent);
  };

  /**
   * @param {boolean} moving
   * @param {number} height in pixels
   */
  #detail(moving, height) {
    const scene = this.#scene;
    if (moving && this.#pace.needsDots(scene.bricks)) return "dots";
    return this.#pace.allowsStuds(scene.triangles, moving || this.#brisk) && this.#camera.resolvesStuds(scene.bounds(), height) ? "studs" : "bodies";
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
    this.element.dataset.state = this.#renderer ? "drawn" : "unavailable";
    for (const resolve of this.#watchers.splice(0)) resolve();
    this.dispatchEvent(new Event("drawn"));
  }
}

const cameraEvent = new Event("camera");
