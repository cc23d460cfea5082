// The live rules, by section.
import { get, send } from "../api.js";
import { h, showEach } from "../ui/dom.js";
import { dialog, toast } from "../ui/notices.js";
import { empty, searchField } from "../ui/widgets.js";
import { HINTS, ruleRow } from "./rule_row.js";

/** @import { Page } from "../pages.js" */
/** @import { Tab } from "./page.js" */
/** @import { Change, Rule } from "./rule_row.js" */

/** @type {Map<string, string>} */
const SECTIONS = new Map([
  ["bbb", "Brick building"], ["upload", "Uploads"], ["property", "Properties"], ["history", "History"], ["plan", "Houses"],
  ["character", "New characters"], ["bags", "Bags"], ["modular", "Rockets and cars"], ["plan_catalog", "House catalogue"],
]);

/**
 * @param {Page} page
 * @returns {Tab}
 */
export function rulesTab({ signal }) {
  /** @type {{ version: string, rules: Rule[] } | undefined} */
  let live;
  let search = "";
  let isLocked = false;
  let asked = 0;

  const list = h("div", { class: "panel-body rules" }, h("p", { class: "empty" }, "Loading…"));
  const changedOnly = h("input", { type: "checkbox", name: "changed", onchange: draw });
  const locked = h("span", { class: "badge", hidden: true }, "Read-only: started with --reload never");
  const element = h("section", { class: "panel grow", "aria-label": "Rules" },
    h("header", {},
      searchField("Search rules", (text) => { search = text; draw(); }),
      h("label", { class: "row grow" }, changedOnly, "Changed only"), locked),
    list);

  async function load() {
    const turn = ++asked;
    const answer = await get("/api/scripts/rules", {}, signal);
    if (turn !== asked) return;
    live = answer;
    draw();
  }

  /** @type {Change} */
  async function change(rule, to) {
    const answer = await send(to ? "PUT" : "DELETE", `/api/scripts/rules/${encodeURIComponent(rule.name)}`, to);
    toast(answer.rule.lua.length < 60 ? `${rule.name} is now ${answer.rule.lua}.` : `${rule.name} is changed.`);
    if (answer.saved_as) tellOfSavedFile(answer.saved_as);
    await load();
  }

  function draw() {
    if (!live) return;
    const shown = live.rules.filter((rule) => matches(rule, search) && (!changedOnly.checked || rule.changed || rule.reset));
    /** @type {(Rule | string | null)[]} */
    const items = shown.flatMap((rule, i) => (rule.section === shown[i - 1]?.section ? [rule] : [rule.section, rule]));
    const focused = document.activeElement?.closest(".rule");
    showEach(list, items.length ? items : [null], (item) => {
      if (item === null) return empty("search", "No rule matches.");
      if (typeof item === "string") return h("h2", {}, SECTIONS.get(item) ?? item);
      return ruleRow(item, isLocked ? undefined : change);
    });
    if (focused instanceof HTMLElement && !focused.isConnected) focusRule(list, focused.dataset.rule ?? "");
  }

  return {
    element,
    refresh(status) {
      isLocked = status.reload_mode === "never";
      locked.hidden = !isLocked;
      return status.version !== live?.version && load();
    },
  };
}

/** @param {string} path */
function tellOfSavedFile(path) {
  dialog("Your own edits are saved",
    h("p", {}, "console_rules.lua had been edited by hand. The new file has its values, but not all of its comments and layout, so the former one is saved as:"),
    h("p", { class: "mono saved-path" }, path),
    h("form", { method: "dialog", class: "actions" }, h("button", { class: "primary", autofocus: true }, "Done")));
}

/**
 * @param {Rule} rule
 * @param {string} search
 */
function matches(rule, search) {
  const text = [rule.name, SECTIONS.get(rule.section), HINTS.get(rule.name), rule.explanation, rule.file].join(" ").toLowerCase();
  return search.toLowerCase().split(/\s+/).every((word) => text.includes(word));
}

/**
 * @param {HTMLElement} list
 * @param {string} name
 */
function focusRule(list, name) {
  const control = list.querySelector(`[data-rule="${CSS.escape(name)}"] .rule-control :is(input, button)`);
  if (control instanceof HTMLElement) control.focus({ preventScroll: true });
}
