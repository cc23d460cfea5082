// One rule, and the control that changes it.
import { ApiError } from "../api.js";
import { h } from "../ui/dom.js";
import { confirm, dialog, report } from "../ui/notices.js";
import { button, whileBusy } from "../ui/widgets.js";

/**
 * @typedef {object} Rule
 * @property {string} name
 * @property {string} section
 * @property {string} explanation
 * @property {string} type
 * @property {unknown} value
 * @property {string} lua
 * @property {string} file
 * @property {boolean} changed
 * @property {string} default_lua
 * @property {{ lua: string, file: string, hidden: boolean }} [reset]
 */

/** @typedef {(rule: Rule, to?: { value: unknown } | { lua: string }) => Promise<void>} Change Without a value, it resets. */

/** What people call a rule, where its name does not say. */
export const HINTS = new Map([["bbb.consume_bricks", "Free bricks while this is off"]]);

/** @param {string} lua */
const brief = (lua) => (lua.length > 48 ? `${lua.replace(/\s+/g, " ").slice(0, 46)}…` : lua);

/**
 * @param {Rule} rule
 * @param {Change} [change] Absent if rules cannot be changed.
 */
export function ruleRow(rule, change) {
  const { reset } = rule;
  const problem = h("p", { class: "rule-problem bad", role: "alert" });
  const hint = HINTS.get(rule.name);
  return h("div", { class: "rule", "data-rule": rule.name },
    h("div", { class: "rule-about" },
      h("div", { class: "row" },
        h("code", { title: `${rule.type}, from ${rule.file}` }, rule.name),
        hint && h("strong", {}, hint),
        (rule.changed || reset) && h("span", { class: `badge ${reset ? "accent" : "good"}` }, rule.file)),
      h("p", { class: "muted" }, rule.explanation),
      rule.changed && h("p", { class: "muted" }, "Default: ", h("code", { title: rule.default_lua }, brief(rule.default_lua))),
      reset?.hidden && h("p", { class: "rule-hides" }, "This hides the value in rules.lua: ", h("code", { title: reset.lua }, brief(reset.lua)))),
    reset && change && button("Reset", () => askReset(rule, reset, change), { kind: "quiet", icon: "undo" }),
    h("div", { class: "rule-control" }, control(rule, problem, change)),
    problem);
}

/**
 * @param {Rule} rule
 * @param {{ lua: string, file: string }} reset
 * @param {Change} change
 */
async function askReset(rule, reset, change) {
  const text = ["It goes back to this, from ", h("code", {}, reset.file), ":", h("code", { class: "rule-value" }, reset.lua)];
  if (await confirm({ title: `Reset ${rule.name}?`, text, action: "Reset" })) await change(rule);
}

/**
 * Makes a change, and shows a refusal beside the value, for as long as it takes to mend it.
 * @param {HTMLElement} busy
 * @param {HTMLElement} problem
 * @param {() => Promise<unknown>} action
 */
function attempt(busy, problem, action) {
  whileBusy(busy, () => {
    problem.textContent = "";
    return action();
  }).catch((error) => (error instanceof ApiError ? (problem.textContent = error.message) : report(error)));
}

/**
 * @param {Rule} rule
 * @param {HTMLElement} problem
 * @param {Change} [change]
 */
function control(rule, problem, change) {
  if (rule.type === "boolean") {
    const toggle = h("button", { class: "rule-switch", role: "switch", "aria-checked": rule.value === true, "aria-label": rule.name, disabled: !change });
    toggle.addEventListener("click", () => change && attempt(toggle, problem, () => change(rule, { value: !rule.value })));
    return toggle;
  }
  const fitsOneLine = rule.type === "number" || (rule.type === "string" && !/[\r\n]/.test(String(rule.value)));
  if (fitsOneLine) return field(rule, problem, change);
  return h("button", { class: "rule-open", "aria-label": `${change ? "Edit" : "Show"} ${rule.name}`, onclick: () => openEditor(rule, change) },
    h("code", { class: "clipped" }, brief(rule.lua)));
}

/**
 * @param {Rule} rule
 * @param {HTMLElement} problem
 * @param {Change} [change]
 */
function field(rule, problem, change) {
  const isText = rule.type === "string";
  const live = isText ? String(rule.value) : rule.lua;
  const input = h("input", { class: isText ? "mono" : "mono number", value: live, "aria-label": rule.name, readonly: !change, spellcheck: "false" });
  const save = h("button", { class: "primary", hidden: true }, "Save");
  const form = h("form", { class: "row" }, input, save);
  const markEdited = () => void (save.hidden = input.value === live);
  input.addEventListener("input", markEdited);
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    input.value = live;
    problem.textContent = "";
    markEdited();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (change && !save.hidden) attempt(form, problem, () => change(rule, isText ? { value: input.value } : { lua: input.value }));
  });
  return form;
}

/**
 * @param {Rule} rule
 * @param {Change} [change]
 */
function openEditor(rule, change) {
  const rows = Math.min(18, Math.max(4, rule.lua.split("\n").length + 1));
  const text = h("textarea", { class: "mono", rows, "aria-label": "The value, as Lua", spellcheck: "false", readonly: !change }, rule.lua);
  const problem = h("p", { class: "rule-problem bad", role: "alert" });
  const save = h("button", { class: "primary", hidden: !change, title: "Ctrl+Enter" }, "Save");
  const box = dialog(rule.name, h("p", { class: "muted" }, rule.explanation), text, problem,
    h("div", { class: "actions" }, button(change ? "Cancel" : "Close", () => box.close()), save));
  box.classList.add("rule-editor");
  save.addEventListener("click", () => change && attempt(save, problem, async () => {
    await change(rule, { lua: text.value });
    box.close();
    const opener = document.querySelector(`[data-rule="${CSS.escape(rule.name)}"] .rule-open`); // the row is a new one
    if (opener instanceof HTMLElement) opener.focus();
  }));
  text.addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && save.click());
}
