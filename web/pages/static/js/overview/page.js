// The operator's first page.
import { get } from "../api.js";
import { h, showEach } from "../ui/dom.js";
import { ago, number } from "../ui/format.js";
import { report } from "../ui/notices.js";
import { poll } from "../ui/poll.js";
import { empty, panel } from "../ui/widgets.js";
import { figures } from "./figures.js";
import { nodeStrip } from "./nodes.js";
import { showcase } from "./showcase.js";

/**
 * @typedef {Record<"players" | "zones" | "batches" | "commit_ms" | "slowest_commit_ms" | "errors", number>} Second
 * @typedef {{ property: string, name: string, owner?: { name: string }, count: number, players: { id: string, name: string }[] }} Zone
 * @typedef {{ name: string, self: boolean, draining: boolean, version: string, scripts: string, players: number, zones: number }} ServerNode
 * @typedef {{ count: number, last: string, message: string }} ScriptError
 *
 * @typedef {object} Overview
 * @property {string} started
 * @property {number} players
 * @property {number} zones
 * @property {boolean} failing
 * @property {Second[]} seconds
 * @property {Zone[]} busiest
 * @property {ServerNode[]} nodes
 * @property {boolean} scripts_differ
 * @property {{ version: string, loaded: string, reload_error: string, error_count: number, recent_errors: ScriptError[] }} scripts
 */

/** @param {import("../pages.js").Page} page */
export function show({ root, signal }) {
  const top = figures(), nodes = nodeStrip();
  const zones = list("Playing now", empty("players", "Nobody is playing."), zoneEntry);
  const errors = list("Latest script errors", empty("check", "No script has failed."), errorEntry);
  root.append(h("h1", { class: "unseen" }, "Overview"), top.element, nodes.element,
    h("div", { class: "overview grow" }, showcase({ signal, isLinked: true }), zones.element, errors.element));

  poll(signal, 1000, async () => {
    /** @type {Overview} */
    const overview = await get("/api/overview", {}, signal);
    top.show(overview);
    nodes.show(overview);
    zones.show(overview.busiest);
    errors.show(overview.scripts.recent_errors.map(({ count, last, message }) => ({ count, last: ago(last), message })));
  }, report);
}

/**
 * @template Item
 * @param {string} title
 * @param {HTMLElement} whenEmpty
 * @param {(item: Item) => HTMLElement} entry
 */
function list(title, whenEmpty, entry) {
  const entries = h("ul", { class: "entries" });
  whenEmpty.hidden = true;
  return {
    element: panel({ title }, entries, whenEmpty),
    /** @param {Item[]} items */
    show(items) {
      showEach(entries, items, entry);
      whenEmpty.hidden = items.length > 0;
    },
  };
}

/** @param {Zone} zone */
function zoneEntry({ property, name, owner, count, players }) {
  return h("li", {},
    owner ? h("a", { class: "clipped", href: `#/properties/${property}` }, name || `${owner.name}'s property`) : "Unclaimed",
    h("div", { class: "names" },
      players.map((player) => h("a", { class: "badge clipped", href: `#/players/${player.id}` }, player.name)),
      count > players.length && h("span", { class: "muted" }, `+${number(count - players.length)}`)));
}

/** @param {ScriptError} error Its time is in words. */
function errorEntry({ count, last, message }) {
  return h("li", { class: "stacked" },
    h("a", { class: "mono bad", href: "#/scripts/errors" }, message),
    h("small", { class: "muted" }, count > 1 ? `${number(count)} times, last ${last}` : last));
}
