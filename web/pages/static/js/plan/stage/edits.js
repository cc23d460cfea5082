// Changes to the draft, one after another in the order in which they were made.
import { ApiError } from "../../api.js";

const RETRY_MS = 700;
const PASSING = ["unreachable", "busy", "too_many_tries"];

/**
 * Whether the same request may well succeed in a moment.
 * @param {unknown} error
 */
export function isPassing(error) {
  return error instanceof ApiError && PASSING.includes(error.code);
}

export class Edits {
  /** How many have yet to end. */
  waiting = 0;
  /** Whether the first of them is held up by an outage. */
  isStalled = false;

  #signal;
  #changed;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /**
   * @param {AbortSignal} signal
   * @param {() => void} changed is told when `waiting` falls, or `isStalled` changes
   */
  constructor(signal, changed) {
    this.#signal = signal;
    this.#changed = changed;
    // What has not reached the draft is saved nowhere.
    addEventListener("beforeunload", (event) => this.waiting > 0 && event.preventDefault(), { signal });
  }

  /**
   * Runs a job after all earlier ones.
   * @param {() => unknown} job
   * @returns {Promise<void>}
   */
  add(job) {
    this.waiting++;
    const done = this.#last.then(async () => {
      if (!this.#signal.aborted) await job();
    }).finally(() => {
      this.waiting--;
      this.isStalled = false;
      this.#changed();
    });
    this.#last = done.catch(() => {});
    return done;
  }

  /**
   * Tries a job's work again and again while the server is away.
   * @param {() => unknown} job
   */
  async persist(job) {
    while (!this.#signal.aborted) {
      try {
        await job();
        return;
      } catch (error) {
        if (!isPassing(error)) throw error;
      }
      this.isStalled = true;
      this.#changed();
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}
