// The plan requests about one property, over a socket that is logged in by the console's cookie.
import { ApiError, connection, get } from "../api.js";

const FIRST_PAUSE = 250, LONGEST_PAUSE = 3000;
/** Refused logins count against the account, so they are tried far less often. */
const PAUSE_AFTER_REFUSAL = 20_000;
/** A page cannot see pings, so only a missing answer shows that a connection has died without a word. */
const PATIENCE = 30_000;

/** What the rules said no to. Its code is "refused". */
export class Refusal extends ApiError {
  /** @param {{ text: string, field: string }} fields */
  constructor({ text, field }) {
    super("refused", text);
    this.field = field;
  }
}

/**
 * Sends one request at a time, which keeps it within the server's limits. After the error "unreachable", a request
 * may or may not have been carried out.
 *
 * Events: "changed" when the house has, and after a reconnection; "offline"; "told", whose detail is a line from the rules.
 */
export class PlanSocket extends EventTarget {
  isOnline = false;

  /** @type {WebSocket | undefined} */
  #link;
  /** @type {Promise<void> | undefined} */
  #connecting;
  /** @type {{ id: number, resolve: (fields: any) => void, reject: (error: ApiError) => void } | undefined} */
  #awaited;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {Promise<unknown>[]} */
  #holds = [];
  /** @type {ApiError | undefined} why the last login was refused, until it is tried again */
  #turnedAway;
  #lastId = 0;
  #failures = 0;
  #retry = 0;
  #hasEnded = false;
  #signal;

  /**
   * Whatever is left out is settled by the first login, and then stays, even if another tab chooses another character.
   * @param {{ owner?: string, map?: number | string, character?: string, signal: AbortSignal }} options
   */
  constructor({ owner = "", map = 0, character = "", signal }) {
    super();
    this.owner = owner;
    this.map = Number(map);
    this.character = character;
    this.#signal = signal;
    this.#hasEnded = signal.aborted;
    signal.addEventListener("abort", () => Promise.allSettled(this.#holds).then(() => this.#end()));
  }

  /**
   * @param {string} name
   * @param {object} [fields]
   * @returns {Promise<any>} The answer's fields.
   */
  ask(name, fields = {}) {
    const answer = this.#queue.then(async () => {
      if (this.#turnedAway) throw this.#turnedAway;
      if (!this.isOnline) await this.#connect();
      return this.#exchange(name, { owner: this.owner, map: this.map, ...fields });
    }).catch((error) => {
      if (this.#hasEnded) this.#signal.throwIfAborted();
      throw error;
    });
    this.#queue = answer.catch(() => {});
    return answer;
  }

  /**
   * Keeps the socket open after its signal, until some last work is done.
   * @param {Promise<unknown>} work
   */
  holdFor(work) {
    this.#holds.push(work);
  }

  #connect() {
    return (this.#connecting ??= this.#logIn().finally(() => (this.#connecting = undefined)));
  }

  async #logIn() {
    if (this.#hasEnded) this.#signal.throwIfAborted();
    clearTimeout(this.#retry);
    this.#turnedAway = undefined;
    const link = (this.#link = new WebSocket(`${location.origin.replace(/^http/, "ws")}/api/socket`));
    link.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    link.onclose = () => this.#drop();
    try {
      const { character, map } = await this.#exchange("Login", { character: this.character });
      this.character = character;
      this.owner ||= character;
      this.map ||= map;
    } catch (error) {
      if (error instanceof ApiError && error.code !== "unreachable") this.#turnedAway = error;
      this.#drop(PAUSE_AFTER_REFUSAL);
      throw error;
    }
    this.isOnline = true;
    if (this.#failures === 0) return;
    this.#failures = 0;
    void lookAtSession();
    this.dispatchEvent(new Event("changed"));
  }

  /**
   * @param {string} name
   * @param {object} fields
   * @returns {Promise<any>}
   */
  #exchange(name, fields) {
    const link = this.#link, id = ++this.#lastId;
    if (!link) return Promise.reject(unreachable());
    const send = () => link.send(JSON.stringify({ id, name, fields }));
    if (link.readyState === WebSocket.CONNECTING) link.onopen = send;
    else if (link.readyState === WebSocket.OPEN) send();
    const timer = setTimeout(() => this.#drop(), PATIENCE);
    return new Promise((resolve, reject) => (this.#awaited = { id, resolve, reject })).finally(() => clearTimeout(timer));
  }

  /** @param {{ id?: number, name: string, fields: any, lines?: string[] }} frame */
  #hear({ id, name, fields, lines = [] }) {
    if (name === "HouseChanged") return void this.dispatchEvent(new Event("changed"));
    const awaited = this.#awaited;
    if (!awaited || (id === undefined ? name !== "Error" : id !== awaited.id)) return;
    this.#awaited = undefined;
    for (const detail of lines) this.dispatchEvent(new CustomEvent("told", { detail }));
    if (name === "PlanRefused") awaited.reject(new Refusal(fields));
    else if (name === "Error") awaited.reject(new ApiError(fields.code, fields.text));
    else awaited.resolve(fields);
  }

  /** Gives the connection up, and tries another after a pause. */
  #drop(pause = Math.min(FIRST_PAUSE * 2 ** this.#failures, LONGEST_PAUSE)) {
    const link = this.#link, wasOnline = this.isOnline;
    if (!link) return;
    link.onopen = link.onmessage = link.onclose = null;
    link.close();
    this.#awaited?.reject(unreachable());
    this.#link = this.#awaited = undefined;
    this.isOnline = false;
    if (this.#hasEnded) return;
    this.#failures++;
    this.#retry = setTimeout(() => this.#connect().catch(() => {}), pause); // a failure comes back here
    void lookAtSession();
    if (wasOnline) this.dispatchEvent(new Event("offline"));
  }

  #end() {
    this.#hasEnded = true;
    clearTimeout(this.#retry);
    this.#drop();
  }
}

function unreachable() {
  return new ApiError("unreachable", "The server cannot be reached.");
}

/** A socket is not told why it failed. Asking over HTTP has the console show its banner, or its login form. */
async function lookAtSession() {
  const session = await get("/api/session").catch(() => null);
  if (session && !session.account) connection.dispatchEvent(new Event("loggedout"));
}
