// A property's house and the store, as the server last told of them.
import { ApiError, isAbort } from "../api.js";
import { toast } from "../ui/notices.js";
import { poll } from "../ui/poll.js";
import { pressEnded } from "../ui/press.js";

/** @import { House, Store } from "../plan/draft_types.js" */
/** @import { PlanSocket } from "../plan/socket.js" */

/** Nothing announces a change in what the player carries. */
const PAUSE = 4000;

/**
 * @param {PlanSocket} socket
 * @param {AbortSignal} signal
 */
export async function openSite(socket, signal) {
  const [house, store] = await Promise.all([socket.ask("GetHouse"), socket.ask("GetStore")]);
  signal.throwIfAborted();
  return new Site(socket, signal, house, store);
}

/** Dispatches "change", and "refused" with the reason as its detail once the house can no longer be seen. */
export class Site extends EventTarget {
  #isRefreshing = false;
  #isStale = false;

  /**
   * @param {PlanSocket} socket
   * @param {AbortSignal} signal
   * @param {House} house
   * @param {Store} store
   */
  constructor(socket, signal, house, store) {
    super();
    this.socket = socket;
    this.house = house;
    this.store = store;
    socket.addEventListener("changed", () => this.#follow());
    socket.addEventListener("told", (event) => toast(/** @type {CustomEvent} */ (event).detail));
    poll(signal, PAUSE, async () => socket.isOnline && this.#follow());
  }

  get isOwner() {
    return this.house.role === "owner";
  }

  get mayPlan() {
    return this.house.role !== "visitor";
  }

  /** A visitor is not shown the project, but its materials. */
  get hasProject() {
    return this.house.materials.length > 0;
  }

  /**
   * Makes a request, and resolves once its outcome is shown.
   * @param {string} name
   * @param {object} [fields]
   */
  async act(name, fields) {
    await this.socket.ask(name, fields);
    await this.#refresh();
  }

  async #refresh() {
    const [house, store] = await Promise.all([this.socket.ask("GetHouse"), this.socket.ask("GetStore")]);
    if (JSON.stringify([house, store]) === JSON.stringify([this.house, this.store])) return;
    Object.assign(this, { house, store });
    await pressEnded();
    this.dispatchEvent(new Event("change"));
  }

  async #follow() {
    this.#isStale = true;
    if (this.#isRefreshing) return;
    this.#isRefreshing = true;
    try {
      while (this.#isStale) {
        this.#isStale = false;
        await this.#refresh();
      }
    } catch (error) {
      if (isAbort(error)) return;
      if (!(error instanceof ApiError)) throw error;
      if (error.code === "refused") this.dispatchEvent(new CustomEvent("refused", { detail: error.message }));
    } finally {
      this.#isRefreshing = false;
    }
  }
}
