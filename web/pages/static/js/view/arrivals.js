// Groups of bricks on their way into a view: each waits until its shapes have been fetched.

import { library } from "./library.js";

/** @typedef {import("./parts.js").Parts} Parts */
/** @typedef {import("./view.js").Placement} Placement */

const RETRY_MS = 3000;

export class Arrivals {
  /** @type {Map<string, {parts: Parts, placement: Placement}>} */
  waiting = new Map();
  #loading = false;
  #owner;

  /**
   * @param {object} owner
   * @param {(key: string, parts: Parts, placement: Placement) => void} owner.arrived
   * @param {(trouble: string) => void} owner.tried is told after each fetch what went wrong, or ""
   */
  constructor(owner) {
    this.#owner = owner;
  }

  /**
   * Hands a group over at once if its shapes are there, and else when they are.
   * @param {string} key
   * @param {Parts} parts
   * @param {Placement} placement
   */
  expect(key, parts, placement) {
    this.waiting.delete(key);
    if (library.has(parts)) {
      this.#owner.arrived(key, parts, placement);
    } else {
      this.waiting.set(key, { parts, placement });
      void this.#load();
    }
  }

  async #load() {
    if (this.#loading) return;
    this.#loading = true;
    await Promise.resolve(); // so that groups set together share one request
    while (this.waiting.size > 0) {
      let trouble = "";
      try {
        await library.load([...this.waiting.values()].map((group) => group.parts));
      } catch {
        trouble = "The bricks' shapes did not load. Trying again…";
      }
      this.#owner.tried(trouble);
      for (const [key, { parts, placement }] of this.waiting) {
        if (library.has(parts)) this.expect(key, parts, placement);
      }
      if (trouble) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
    this.#loading = false;
  }
}
