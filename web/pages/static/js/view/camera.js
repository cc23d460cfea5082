// A camera that circles a target.

import { clamp, dot, middle, minus, RADIANS, STUD, unit } from "./space.js";

/** @typedef {import("./space.js").Point} Point */
/** @typedef {import("./space.js").Box} Box */

/**
 * @typedef {object} Pose
 * @property {Point} target
 * @property {number} yaw degrees walked round from +z towards +x
 * @property {number} pitch degrees looked down
 * @property {number} distance from the target
 */

/** The tangent of half the angle that is seen from top to bottom. */
const SPREAD = Math.tan(16 * RADIANS);
const NEAREST = 2, FARTHEST = 6000;
const LOWEST = -20, HIGHEST = 90;
const GLIDE_MS = 450;
/** The stud pitch, in pixels, below which studs would only be noise. */
const MIN_STUD_PIXELS = 6;

export class Camera {
  /** @type {Point} */ target = [0, 0, 0];
  yaw = 35;
  pitch = 28;
  distance = 60;
  aspect = 1;
  /** The part of the view that nothing covers: its middle, from -1 to 1, where the target is seen, and its shares of the whole. */
  free = { x: 0, y: 0, width: 1, height: 1 };
  /** Goes up with every move. */
  version = 0;

  /** @type {Point} */ eye = [0, 0, 0];
  /** @type {Point} */ right = [0, 0, 0];
  /** @type {Point} */ up = [0, 0, 0];
  /** @type {Point} from the target to the eye */ back = [0, 0, 0];

  /** @type {Box | null} */
  #limit = null;
  /** @type {{from: Pose, to: Pose, start: number} | null} */
  #glide = null;

  constructor() {
    this.#update();
  }

  /** @returns {Pose} */
  pose() {
    return { target: [...this.target], yaw: this.yaw, pitch: this.pitch, distance: this.distance };
  }

  /**
   * @param {Partial<Pose>} pose
   * @param {boolean} glide
   */
  go(pose, glide) {
    const from = this.pose(), to = { ...from, ...pose };
    if (![...to.target, to.yaw, to.pitch, to.distance].every(Number.isFinite)) return;
    to.distance = clamp(to.distance, NEAREST, FARTHEST);
    from.yaw += 360 * Math.round((to.yaw - from.yaw) / 360);
    this.#glide = glide ? { from, to, start: performance.now() } : null;
    if (!glide) this.#blend(from, to, 1);
  }

  /** @param {Box | null} box */
  limit(box) {
    this.#limit = box;
    this.#update();
  }

  /**
   * Carries a glide on, and says whether there is more of it.
   * @param {number} now
   */
  advance(now) {
    if (!this.#glide) return false;
    const { from, to, start } = this.#glide, t = clamp((now - start) / GLIDE_MS, 0, 1);
    this.#blend(from, to, t * t * (3 - 2 * t));
    if (t === 1) this.#glide = null;
    return t < 1;
  }

  /**
   * @param {number} yaw
   * @param {number} pitch
   */
  orbit(yaw, pitch) {
    this.#glide = null;
    this.yaw += yaw;
    this.pitch += pitch;
    this.#update();
  }

  /**
   * Slides the target over the ground.
   * @param {number} right in heights of the view
   * @param {number} ahead
   */
  pan(right, ahead) {
    const scale = 2 * SPREAD * this.distance, forward = ahead / Math.max(Math.abs(this.back[1]), 0.35);
    this.#glide = null;
    this.target[0] += scale * (right * this.right[0] + forward * this.right[2]);
    this.target[2] += scale * (right * this.right[2] - forward * this.right[0]);
    this.#update();
  }

  /**
   * @param {number} factor of the distance
   * @param {number} x the spot that stays put, from -1 at the left to 1
   * @param {number} y from -1 at the bottom to 1
   */
  zoom(factor, x = this.free.x, y = this.free.y) {
    const kept = clamp(this.distance * factor, NEAREST, FARTHEST) / this.distance;
    this.pan((1 - kept) * (x - this.free.x) * this.aspect / 2, (1 - kept) * (y - this.free.y) / 2);
    this.distance *= kept;
    this.#update();
  }

  /**
   * The target and distance from which some boxes just fit, at the present angles.
   * @param {Box} around them all; the target is straight above or below its middle
   * @param {Iterable<Box>} boxes
   * @param {number} filled the share of the view that they may take
   * @param {number} least distance
   */
  fitted(around, boxes = [around], filled = 0.8, least = 14) {
    const target = middle(around), reach = SPREAD * filled * this.free.height;
    const aspect = this.aspect * this.free.width / this.free.height;
    let top = -Infinity, bottom = -Infinity, sides = -Infinity;
    /** @type {Point} */
    const p = [0, 0, 0];
    for (const { low, high } of boxes) {
      for (let corner = 0; corner < 8; corner++) {
        for (let axis = 0; axis < 3; axis++) p[axis] = (corner >> axis & 1 ? high : low)[axis] - target[axis];
        const near = dot(p, this.back), above = dot(p, this.up) / reach;
        top = Math.max(top, near + above);
        bottom = Math.max(bottom, near - above);
        sides = Math.max(sides, near + Math.abs(dot(p, this.right)) / (reach * aspect));
      }
    }
    // What is near looks larger, so the target moves to even out the room above and below.
    const rise = reach * (top - bottom) / 2 * this.up[1];
    const nearer = rise * this.back[1], higher = rise * this.up[1] / reach;
    target[1] += rise;
    return { target, distance: Math.max(least, Math.max(top - higher, bottom + higher, sides) - nearer) };
  }

  /**
   * @param {number} x from -1 to 1
   * @param {number} y
   * @returns {import("./space.js").Ray}
   */
  ray(x, y) {
    x -= this.free.x;
    y -= this.free.y;
    const along = (/** @type {number} */ axis) => SPREAD * (x * this.aspect * this.right[axis] + y * this.up[axis]) - this.back[axis];
    return { origin: [...this.eye], direction: unit([along(0), along(1), along(2)]) };
  }

  /** @param {Point} point */
  project(point) {
    const p = minus(point, this.eye), reach = -dot(p, this.back) * SPREAD;
    return reach > 0 ? [dot(p, this.right) / (reach * this.aspect) + this.free.x, dot(p, this.up) / reach + this.free.y] : null;
  }

  /**
   * Whether the nearest stud in a box could be made out.
   * @param {Box | null} box
   * @param {number} height of the view, in pixels
   */
  resolvesStuds(box, height) {
    let squared = 0;
    for (let axis = 0; box && axis < 3; axis++) {
      squared += (this.eye[axis] - clamp(this.eye[axis], box.low[axis], box.high[axis])) ** 2;
    }
    return STUD * height > MIN_STUD_PIXELS * 2 * SPREAD * Math.sqrt(squared);
  }

  /**
   * Writes the shaders' Eye block: the three axes, the position and time, and the lens.
   * @param {Float32Array} out
   * @param {number} now
   * @param {number} height of the view, in pixels
   */
  write(out, now, height) {
    out.set(this.right, 0);
    out.set(this.up, 4);
    out.set(this.back, 8);
    out.set(this.eye, 12);
    out[15] = now;
    out[16] = 1 / (SPREAD * this.aspect);
    out[17] = 1 / SPREAD;
    out[18] = this.distance / 40;
    out[19] = 2 * SPREAD / height;
    out[26] = this.free.x;
    out[27] = this.free.y;
  }

  /**
   * @param {Pose} from
   * @param {Pose} to
   * @param {number} t
   */
  #blend(from, to, t) {
    for (let axis = 0; axis < 3; axis++) this.target[axis] = from.target[axis] * (1 - t) + to.target[axis] * t;
    this.yaw = from.yaw * (1 - t) + to.yaw * t;
    this.pitch = from.pitch * (1 - t) + to.pitch * t;
    this.distance = from.distance ** (1 - t) * to.distance ** t;
    this.#update();
  }

  #update() {
    const { target, right, up, back } = this, limit = this.#limit;
    this.yaw %= 360;
    this.pitch = clamp(this.pitch, LOWEST, HIGHEST);
    const sinYaw = Math.sin(this.yaw * RADIANS), cosYaw = Math.cos(this.yaw * RADIANS);
    const sinPitch = Math.sin(this.pitch * RADIANS), cosPitch = Math.cos(this.pitch * RADIANS);
    right[0] = cosYaw;
    right[2] = -sinYaw;
    up[0] = -sinYaw * sinPitch;
    up[1] = cosPitch;
    up[2] = -cosYaw * sinPitch;
    back[0] = sinYaw * cosPitch;
    back[1] = sinPitch;
    back[2] = cosYaw * cosPitch;
    for (let axis = 0; axis < 3; axis++) {
      if (limit) target[axis] = clamp(target[axis], limit.low[axis], limit.high[axis]);
      this.eye[axis] = target[axis] + this.distance * back[axis];
    }
    this.version++;
  }
}
