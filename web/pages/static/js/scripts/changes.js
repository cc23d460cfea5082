// The changes of rule that are on the ledger.
import { get } from "../api.js";
import { pager } from "../players/pager.js";
import { fill, h, showEach } from "../ui/dom.js";
import { moment } from "../ui/format.js";
import { report } from "../ui/notices.js";
import { poll } from "../ui/poll.js";
import { empty } from "../ui/widgets.js";

/** @import { Page } from "../pages.js" */
/** @import { Tab } from "./page.js" */
/** @typedef {{ serial: number, at: string, by: { name: string }, rule: string, kind: string, lua: string }} RuleChange */

const PAUSE = 3000;

/** @type {Record<string, string>} */
const KINDS = { reset: "Reset", left: "Left as it was" };

/**
 * @param {Page} page
 * @returns {Tab}
 */
export function changesTab({ signal }) {
  const rows = h("tbody");
  const table = h("table", { class: "rule-changes" },
    h("thead", {}, h("tr", {}, ["Rule", "New value", "Who", "When"].map((title) => h("th", {}, title)))), rows);
  const body = h("div", { class: "panel-body", tabindex: 0 }, empty("history", "Loading…"));
  const pages = pager({
    scroller: body,
    labels: ["Newer", "Older"],
    fetch: (before) => /** @type {Promise<{ changes: RuleChange[], more: boolean }>} */ (get("/api/scripts/changes", { before }, signal)),
    next: ({ changes }) => changes[changes.length - 1].serial,
    show({ changes }) {
      showEach(rows, changes, row);
      if (changes.length === 0) fill(body, empty("history", "No change of rule is on the ledger."));
      else if (!table.isConnected) fill(body, table);
    },
  });
  poll(signal, PAUSE, pages.refresh, report);
  return { element: h("section", { class: "panel grow", "aria-label": "Changes" }, body, pages.element) };
}

/** @param {RuleChange} change */
function row({ at, by, rule, kind, lua }) {
  return h("tr", {},
    h("td", { class: "mono" }, rule),
    h("td", {}, h("div", { class: "row" }, h("code", { class: "clipped", title: lua }, lua), KINDS[kind] && h("span", { class: "badge" }, KINDS[kind]))),
    h("td", {}, by.name),
    h("td", { class: "muted" }, moment(at)));
}
