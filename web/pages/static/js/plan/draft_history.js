// Undo and redo without a limit. A step costs only what differs from its neighbour.

/** @import { Plan } from "./draft.js" */

/** @typedef {{ past: Plan[], future: Plan[] }} Steps The nearest come last. */

export class History {
  #past;
  #future;

  /** @param {Steps} steps */
  constructor({ past, future } = { past: [], future: [] }) {
    this.#past = past;
    this.#future = future;
  }

  /**
   * @param {number} steps At least 1.
   * @returns {Steps}
   */
  within(steps) {
    return { past: this.#past.slice(-steps), future: this.#future.slice(-steps) };
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /**
   * Makes a plan the one that the next undo gives.
   * @param {Plan} plan
   */
  record(plan) {
    push(this.#past, plan);
    this.#future = [];
  }

  /** @param {Plan} present */
  undo(present) {
    return move(this.#past, present, this.#future);
  }

  /** @param {Plan} present */
  redo(present) {
    return move(this.#future, present, this.#past);
  }
}

/**
 * @param {Plan[]} from
 * @param {Plan} present
 * @param {Plan[]} to
 */
function move(from, present, to) {
  const plan = from.pop();
  if (plan) to.push(share(present, plan));
  return plan;
}

/**
 * @param {Plan[]} steps
 * @param {Plan} plan
 */
function push(steps, plan) {
  steps.push(share(plan, steps.at(-1)));
}

/**
 * A copy of a value that is made of another's parts wherever they are equal.
 * @param {any} value
 * @param {any} other
 * @returns {any}
 */
function share(value, other) {
  if (value === other || !isComposite(value) || !isComposite(other)) return value;
  /** @type {any} */
  let copy;
  if (!Array.isArray(value)) {
    copy = Object.fromEntries(Object.entries(value).map(([name, part]) => [name, share(part, other[name])]));
  } else if (value.some((entry) => Object.values(entry).some(isComposite))) { // storeys, which keep their places
    copy = value.map((entry, i) => share(entry, other[i]));
  } else {
    const known = new Map(Object.values(other).map((entry) => [JSON.stringify(entry), entry]));
    copy = value.map((entry) => known.get(JSON.stringify(entry)) ?? entry);
  }
  const names = Object.keys(copy);
  return names.length === Object.keys(other).length && names.every((name) => copy[name] === other[name]) ? other : copy;
}

/**
 * @param {unknown} value
 * @returns {boolean}
 */
function isComposite(value) {
  return typeof value === "object" && value !== null;
}
