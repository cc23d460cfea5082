// Edits that the server does not have yet, kept in the browser's storage, which is one server's alone.

/** @import { Plan } from "./draft.js" */

/**
 * @typedef {object} Unsaved
 * @property {Plan} plan
 * @property {number} revision Of the draft that it was made from.
 * @property {string} saved That draft's fingerprint.
 * @property {string[]} unanswered The fingerprints of saves that may have arrived.
 * @property {import("./draft_edits.js").Edit[]} edits Those that have yet to be made to the plan.
 * @property {import("./draft_history.js").Steps} [history] As much as the undos and redos among them can reach.
 */

/** Each open editor has an entry of its own, so that tabs do not write over each other's. */
export class Backup {
  /** Whether the browser has refused to keep the latest edits. */
  hasFailed = false;
  #prefix;
  #key;

  /** @param {(string | number)[]} names Of the character and the property. */
  constructor(names) {
    this.#prefix = `draft ${JSON.stringify(names)} `;
    this.#key = this.#prefix + crypto.getRandomValues(new Uint32Array(2)).join("");
  }

  /**
   * Takes over the newest entry. Any others wait for the next editor.
   * @returns {Unsaved | undefined}
   */
  adopt() {
    const entries = attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(this.#prefix))) ?? [];
    const [newest] = entries.map((key) => ({ ...attempt(() => JSON.parse(localStorage[key])), key }))
      .filter((entry) => entry.plan?.version && Array.isArray(entry.unanswered) && Array.isArray(entry.edits))
      .sort((a, b) => b.time - a.time);
    if (newest) localStorage.removeItem(newest.key);
    return newest;
  }

  /** @param {Unsaved | null} unsaved */
  keep(unsaved) {
    const isKept = attempt(() => {
      if (unsaved) localStorage.setItem(this.#key, JSON.stringify({ ...unsaved, time: Date.now() }));
      else localStorage.removeItem(this.#key);
      return true;
    });
    this.hasFailed = unsaved !== null && !isKept;
  }
}

/**
 * Storage may be full, switched off or damaged.
 * @template T
 * @param {() => T} action
 */
function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/**
 * A short text that plans have in common if they differ only as the server's tidying makes them: in order, or in empty fields.
 * @param {Plan} plan
 */
export function fingerprint(plan) {
  const text = tidy(plan);
  let a = 0x811c9dc5, b = 0;
  for (let i = 0; i < text.length; i++) {
    a = Math.imul(a ^ text.charCodeAt(i), 0x01000193);
    b = Math.imul(b ^ a, 0x5bd1e995);
    b ^= b >>> 15;
  }
  return `${text.length}.${a >>> 0}.${b >>> 0}`;
}

/**
 * @param {any} value
 * @param {string} [name]
 * @returns {string} Empty for what might as well be absent.
 */
function tidy(value, name) {
  if (typeof value !== "object" || value === null) return value || value === 0 ? JSON.stringify(value) : "";
  const parts = Array.isArray(value) && name !== "storeys"
    ? value.map((entry) => tidy(entry))
    : Object.entries(value).map(([key, part]) => tidy(part, key).replace(/^(?=.)/, `${key}:`));
  const text = parts.filter(Boolean).sort().join();
  return text && `(${text})`;
}
