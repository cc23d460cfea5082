// A plan in bricks. The server draws it, and only the pieces that differ reach the view.
import { ApiError, send } from "../api.js";
import { unpack } from "../view/view.js";

/** @import { Parts, View } from "../view/view.js" */

/** @typedef {[number, number, number, number]} Line both ends, in tiles */
/** @typedef {{name: string, size: number, reachable: boolean, tiles: [number, number, string?][], outline: Line[], label: [number, number]}} Room */
/** @typedef {{storey: number, walls: string, roofs: boolean, toward: string}} Outlook */

/**
 * @typedef {object} Request
 * @property {object | null} plan is never changed afterwards, since the server is told of it by an id
 * @property {object | null} [stroke]
 * @property {Outlook} view
 * @property {object} [limits]
 * @property {boolean} [appear] drop the new pieces in
 */

/**
 * @typedef {object} Answer
 * @property {boolean} changed
 * @property {{plan: any, plan_id: string}} [result]
 * @property {string} [refusal]
 * @property {string} [problem]
 * @property {string} tip
 * @property {Line[]} footprint
 * @property {number} storeys
 * @property {Room[]} rooms
 * @property {Line[]} foundation
 * @property {{kind: string, line: Line}[]} marks
 * @property {Line | null} [front_door]
 */

/** Where frames are slow, a preview's bricks wait until the pointer has rested this long. */
const REST_MS = 100;

/** Dispatches "shown" when an answer's pieces have been given to the view. */
export class Drawing extends EventTarget {
  /** @type {Answer | null} the latest, with what it left out filled in */
  answer = null;
  /** @type {Outlook | null} how that one sees the plan */
  outlook = null;
  /** @type {Map<string, Parts>} the latest picture's pieces that was no preview */
  settled = new Map();

  #view;
  #signal;
  /** @type {Map<string, Parts>} the latest picture's pieces */
  #pieces = new Map();
  /** @type {Set<string>} those of them that the view has yet to be told of */
  #stale = new Set();
  /** @type {string | undefined} */
  #picture;
  /** @type {WeakMap<object, string>} */
  #ids = new WeakMap();
  /** @type {Promise<unknown>} */
  #lane = Promise.resolve();
  #newest = 0;
  #rest = 0;
  #stirred = 0;

  /**
   * @param {View} view
   * @param {AbortSignal} signal
   */
  constructor(view, signal) {
    super();
    this.#view = view;
    this.#signal = signal;
    signal.addEventListener("abort", () => clearTimeout(this.#rest));
  }

  /** Whether the view lacks pieces of the latest answer. */
  get isBehind() {
    return this.#rest !== 0;
  }

  /** Says that the pointer is still moving, so that no slow frame holds it up. */
  postpone() {
    this.#stirred = performance.now();
  }

  /**
   * Shows a plan, as it would be after any stroke. Gives null if a newer call took this one's place, or the page has gone.
   * @param {Request} request
   */
  show(request) {
    const ticket = ++this.#newest;
    return this.#inLane(async () => (ticket === this.#newest ? this.#draw(request, false) : null));
  }

  /**
   * Is `show` for a finished stroke: it is never passed over, and the answer has the new plan.
   * @param {Request} request
   */
  keep(request) {
    this.#newest++;
    return this.#inLane(() => this.#draw(request, true));
  }

  /**
   * Posts to a route that takes a plan, by its id for as long as the server remembers that.
   * @param {string} path
   * @param {object | null} plan
   * @param {object} fields
   */
  async post(path, plan, fields) {
    const id = plan && this.#ids.get(plan);
    try {
      if (id) return await send("POST", path, { ...fields, plan_id: id }, this.#signal);
    } catch (error) {
      if (!(error instanceof ApiError) || error.code !== "not_found") throw error;
    }
    const answer = await send("POST", path, { ...fields, plan }, this.#signal);
    if (plan && answer.plan_id) this.#ids.set(plan, answer.plan_id);
    return answer;
  }

  /** @param {() => Promise<Answer | null>} job */
  #inLane(job) {
    const done = this.#lane.then(job).catch((error) => {
      if (this.#signal.aborted) return null;
      throw error;
    });
    this.#lane = done.catch(() => {});
    return done;
  }

  /**
   * @param {Request} request
   * @param {boolean} keep
   * @returns {Promise<Answer>}
   */
  async #draw({ plan, stroke, view, limits, appear = false }, keep) {
    const asked = performance.now();
    const { picture, whole, set, remove, ...rest } = await this.post("/api/plans/draw", plan, {
      stroke: stroke ?? undefined, keep, view, limits, shown: this.#picture,
    });
    measure("plan answer", asked);
    if (rest.result) this.#ids.set(rest.result.plan, rest.result.plan_id);
    this.#picture = picture;
    this.outlook = view;
    for (const key of whole ? [...this.#pieces.keys()] : remove) {
      this.#pieces.delete(key);
      this.#stale.add(key);
    }
    for (const { key, parts } of set) {
      this.#pieces.set(key, unpack(parts));
      this.#stale.add(key);
    }
    const { rooms = [], foundation = [], marks = [], front_door: door } = (!whole && this.answer) || {};
    const answer = (this.answer = { rooms, foundation, marks, front_door: door, ...rest });

    const isPreview = Boolean(stroke) && !keep;
    if (!isPreview) this.settled = new Map(this.#pieces);
    clearTimeout(this.#rest);
    if (isPreview && (this.#view.isSoftware || this.#view.isSlow)) this.#flushAtRest();
    else this.#flush(appear);
    return answer;
  }

  #flushAtRest() {
    const stirred = this.#stirred;
    this.#rest = setTimeout(() => (stirred === this.#stirred ? this.#flush(false) : this.#flushAtRest()), stirred + REST_MS - performance.now());
  }

  /** @param {boolean} appear */
  #flush(appear) {
    const began = performance.now();
    this.#rest = 0;
    for (const key of this.#stale) {
      const parts = this.#pieces.get(key);
      if (parts) this.#view.set(key, parts, { appear });
      else this.#view.remove(key);
    }
    this.#stale.clear();
    this.dispatchEvent(new Event("shown"));
    measure("plan pieces", began);
  }
}

/**
 * Tells profilers and observers how long something took, without keeping the entry.
 * @param {string} name
 * @param {number} start
 */
function measure(name, start) {
  performance.measure(name, { start });
  performance.clearMeasures(name);
}
