// Calls to the server's JSON API.
import { pressEnded } from "./ui/press.js";

/** A request that the server refused, or that did not reach it. Its message can be shown as it is. */
export class ApiError extends Error {
  /**
   * @param {string} code One of the API's codes, or "unreachable".
   * @param {string} text
   */
  constructor(code, text) {
    super(text);
    this.code = code;
  }
}

/** Dispatches "loggedout", and "reachable" or "unreachable" when that changes. */
export const connection = new EventTarget();

let isReachable = true;
let invitation = "";

/**
 * Has requests show the first start's token, which lets its holder look at public properties.
 * @param {string} token Empty for none.
 */
export function useInvitation(token) {
  invitation = token;
}

/** @typedef {Record<string, string | number | boolean | (string | number)[] | null | undefined>} Query */

/**
 * A path with those of the parameters that have a value.
 * @param {string} path
 * @param {Query} [query]
 */
export function url(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== null && value !== "");
  return given.length ? `${path}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}` : path;
}

/**
 * The answer waits for any click to end, since pages redraw from it.
 * @param {string} path
 * @param {Query} [query]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function get(path, query, signal) {
  const answer = await request(url(path, query), { signal });
  await pressEnded();
  signal?.throwIfAborted();
  return answer;
}

/**
 * @param {"POST" | "PUT" | "DELETE"} method
 * @param {string} path
 * @param {object} [body] A Blob is sent as it is, and anything else as JSON.
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export function send(method, path, body = {}, signal) {
  const [type, data] = body instanceof Blob ? ["application/octet-stream", body] : ["application/json", JSON.stringify(body)];
  return request(path, { method, body: data, signal }, { "Content-Type": type });
}

/**
 * @param {string} address
 * @param {RequestInit} options
 * @param {Record<string, string>} [headers]
 */
async function request(address, options, headers = {}) {
  let response, answer;
  try {
    response = await fetch(address, { ...options, headers: invitation ? { ...headers, Authorization: `Bearer ${invitation}` } : headers });
    answer = await response.json();
  } catch {
    options.signal?.throwIfAborted();
    if (response && response.status >= 400 && response.status < 500) { // from a proxy, in its own words
      throw new ApiError("failed", `The server answered with status ${response.status}.`);
    }
    noteReachable(false);
    throw new ApiError("unreachable", "The server cannot be reached.");
  }
  noteReachable(true);
  if (response.ok) return answer;
  if (answer.code === "not_logged_in") connection.dispatchEvent(new Event("loggedout"));
  throw new ApiError(answer.code, answer.text);
}

/** @param {boolean} now */
function noteReachable(now) {
  if (now === isReachable) return;
  isReachable = now;
  connection.dispatchEvent(new Event(now ? "reachable" : "unreachable"));
}

/**
 * Whether a request failed only because its page has gone.
 * @param {unknown} error
 */
export function isAbort(error) {
  return error instanceof DOMException && error.name === "AbortError";
}
