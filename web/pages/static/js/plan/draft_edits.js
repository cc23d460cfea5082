// Changes on their way to the draft, one after another in the order in which they were made.
import { ApiError } from "../api.js";

/** @import { Ray } from "../view/view.js" */
/** @import { Outlook } from "./drawing.js" */
/** @import { Plan } from "./draft_types.js" */

/**
 * What the user did on the lot. A drag or a click on a door is kept as lines of sight, to be aimed when its turn comes.
 * @typedef {{ stroke: object } | { door: Ray }
 *   | { drag: { hand: object, remove: boolean, whole: boolean, start: Ray, end: Ray | null } }} Deed
 */

/**
 * Plain data, so that the browser can keep it for the next editor. A template is the fields of its GetTemplate.
 * @typedef {(Deed & { view: Outlook }) | { step: "undo" | "redo" } | { template: object } | { plan: Plan }} Edit
 */

const RETRY_MS = 700;
const PASSING = ["unreachable", "busy", "too_many_tries", "not_logged_in"];

/**
 * Whether the same request may well succeed later.
 * @param {unknown} error
 */
export function isPassing(error) {
  return error instanceof ApiError && PASSING.includes(error.code);
}

/**
 * Once the page has been left, the edits go on for as long as the server answers.
 *
 * Events: "unmade" when that list has changed, and "change" when `waiting` or `isStalled` has.
 */
export class Edits extends EventTarget {
  /** @type {Edit[]} Those that have not reached the draft. */
  unmade = [];
  /** How many jobs have yet to end. */
  waiting = 0;
  /** Whether the first of them is held up by an outage. */
  isStalled = false;

  #leaving;
  #life = new AbortController();
  /** Aborted when no more edits will be made. */
  signal = this.#life.signal;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /** @param {AbortSignal} leaving */
  constructor(leaving) {
    super();
    this.#leaving = leaving;
    leaving.addEventListener("abort", () => this.#changed());
  }

  /**
   * Runs a job after all earlier ones, or throws an AbortError if the page has been left by then.
   * @param {() => unknown} job
   */
  inTurn(job = () => {}) {
    return this.#add(this.#leaving, job);
  }

  /**
   * Makes an edit after all earlier ones. Until then it is among the unmade, where it may be already.
   * @template T
   * @param {Edit} edit
   * @param {() => Promise<T>} job
   */
  make(edit, job) {
    if (!this.unmade.includes(edit)) this.#list([...this.unmade, edit]);
    return this.#add(this.signal, () => this.persist(job).finally(() => {
      if (!this.signal.aborted) this.#list(this.unmade.filter((other) => other !== edit));
    }));
  }

  /**
   * Tries a job's work again and again while the server is away.
   * @template T
   * @param {() => Promise<T>} job
   */
  async persist(job) {
    for (;;) {
      this.signal.throwIfAborted();
      try {
        return await job();
      } catch (error) {
        if (!isPassing(error)) throw error;
      }
      this.isStalled = true;
      this.#changed();
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }

  /** Resolves once none is unmade, or no more will be made. */
  async settled() {
    while (this.unmade.length > 0 && !this.signal.aborted) {
      await new Promise((resolve) => {
        this.addEventListener("unmade", resolve, { once: true });
        this.signal.addEventListener("abort", resolve);
      });
    }
  }

  /** Leaves the unmade ones to the next editor. */
  end() {
    this.#life.abort();
  }

  /**
   * @template T
   * @param {AbortSignal} signal
   * @param {() => T | Promise<T>} job
   */
  #add(signal, job) {
    this.waiting++;
    const done = this.#last.then(() => {
      signal.throwIfAborted();
      return job();
    }).finally(() => {
      this.waiting--;
      this.isStalled = false;
      this.#changed();
    });
    this.#last = done.catch(() => {});
    this.#changed();
    return done;
  }

  /** @param {Edit[]} unmade */
  #list(unmade) {
    this.unmade = unmade;
    this.dispatchEvent(new Event("unmade"));
  }

  #changed() {
    if (this.#leaving.aborted && (this.waiting === 0 || this.isStalled)) this.end();
    this.dispatchEvent(new Event("change"));
  }
}
