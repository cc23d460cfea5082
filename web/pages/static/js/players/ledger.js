// What came to a character and what left it.
import { get } from "../api.js";
import { fill, h, showEach } from "../ui/dom.js";
import { moment, number } from "../ui/format.js";
import { report } from "../ui/notices.js";
import { poll } from "../ui/poll.js";
import { empty } from "../ui/widgets.js";
import { pager } from "./pager.js";
import { picture } from "./pictures.js";

/**
 * @typedef {{ serial: number, at: string, item?: import("./types.js").Item, count: number, change: number,
 *   from: string, to: string, reason: string, action: string, by?: { name: string } }} Entry
 */

/** @param {import("./types.js").Tab} tab */
export function showLedger({ root, path, signal, onChange }) {
  const rows = h("tbody");
  const table = h("table", { class: "ledger" },
    h("thead", {}, h("tr", {},
      h("th", {}, "Item"), h("th", { class: "number" }, "Count"), h("th", {}, "Where"), h("th", {}, "Why"), h("th", {}, "Who and when"))),
    rows);
  const body = h("div", { class: "panel-body", tabindex: 0 }, empty("history", "Loading…"));
  const pages = pager({
    scroller: body,
    labels: ["Newer", "Older"],
    fetch: (before) => /** @type {Promise<{ entries: Entry[], more: boolean }>} */ (get(`${path}/ledger`, { before }, signal)),
    next: ({ entries }) => entries[entries.length - 1].serial,
    show({ entries }) {
      showEach(rows, entries, (entry) => (entry.item ? row(entry, entry.item) : noteRow(entry)));
      if (entries.length === 0) fill(body, empty("history", "Nothing is on the ledger."));
      else if (!table.isConnected) fill(body, table);
    },
  });
  fill(root, body, pages.element);
  onChange(() => pages.refresh().catch(report));
  poll(signal, 5000, pages.refresh, report); // for changes that cancel out
}

/**
 * @param {Entry} entry
 * @param {import("./types.js").Item} item
 */
function row({ at, count, change, from, to, reason, action, by }, item) {
  const [tone, sign] = change > 0 ? ["good", "+"] : change < 0 ? ["bad", "−"] : ["muted", ""];
  return h("tr", {},
    h("td", { title: `${item.name} (LOT ${item.lot})` }, h("div", { class: "row" }, picture(item), h("span", { class: "clipped" }, item.name))),
    h("td", { class: `number ${tone}` }, sign + number(count)),
    twoLines(to || from, from && to ? `from ${from}` : ""),
    twoLines(reason, action),
    twoLines(by?.name || "The server", moment(at)));
}

/**
 * An entry that moves nothing: a kick, a ban, a change of rule, or Lua from the prompt.
 * @param {Entry} entry
 */
function noteRow({ at, reason, action, by }) {
  const note = h("div", { class: "row" }, picture({ icon: "", kind: "note" }), h("span", { class: "clipped" }, reason));
  return h("tr", {}, h("td", { colspan: 3, title: reason }, note), twoLines(action, ""), twoLines(by?.name || "The server", moment(at)));
}

/**
 * @param {string} first
 * @param {string} second
 */
function twoLines(first, second) {
  return h("td", {}, h("div", { class: "clipped", title: first }, first), h("div", { class: "clipped muted", title: second }, second));
}
