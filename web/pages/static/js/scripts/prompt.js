// Lua that runs in a zone as one transaction: a dry run, unless it is committed.
import { send } from "../api.js";
import { h, setText } from "../ui/dom.js";
import { number } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { confirm } from "../ui/notices.js";
import { button, empty } from "../ui/widgets.js";
import { numberedLines } from "./source.js";
import { chooseZone, WORLD } from "./zone_picker.js";

/** @import { Page } from "../pages.js" */
/** @import { Tab } from "./page.js" */
/** @import { Zone } from "./zone_picker.js" */

/**
 * @typedef {object} Result
 * @property {string[]} values
 * @property {string[]} output
 * @property {string} error
 * @property {number} line
 * @property {{ kind: string, text: string }[]} changes
 * @property {number} more_changes
 * @property {boolean} committed
 */

/** @typedef {{ source: string, zone: Zone, result: Result }} Entry */

const MOST_ENTRIES = 50;

/** @param {string | undefined} account */
const newState = (account) => ({ account, zone: WORLD, draft: "", entries: /** @type {Entry[]} */ ([]) });

// It outlasts a visit to another page, but not a change of account.
let kept = newState(undefined);

/**
 * @param {Page} page
 * @returns {Tab}
 */
export function promptTab({ signal, session }) {
  if (kept.account !== session.account?.name) kept = newState(session.account?.name);
  const state = kept;
  const intro = empty("code", "Type Lua. A dry run shows what it would change, and changes nothing.", h("br"),
    "It has ", h("code", {}, "world"), ", and on a property also ", h("code", {}, "zone"), " and ", h("code", {}, "players"), " by name.");
  const log = h("div", { class: "panel-body prompt-log", role: "log" }, state.entries.length ? state.entries.map(entryView) : intro);
  const input = h("textarea", { class: "mono", rows: 4, name: "lua", "aria-label": "Lua", spellcheck: "false" }, state.draft);
  const zoneName = h("span", { class: "clipped" });
  const where = h("button", { class: "prompt-zone", title: "Where it runs", onclick: () => chooseZone(signal, useZone) }, icon("house"), zoneName);
  const dryRun = button("Dry run", () => run(false), { kind: "primary", icon: "play" });
  let recalled = state.entries.length;

  /** @param {Zone} zone */
  function useZone(zone) {
    state.zone = zone;
    setText(zoneName, zone.name);
    input.placeholder = zone.property ? "zone.property.name" : "world.state";
    input.focus();
  }

  /** @param {boolean} commit */
  async function run(commit) {
    const [source, zone] = [input.value, state.zone];
    if (!source.trim()) return input.focus();
    const text = ["It runs again, and this time its changes are stored. Where: ", h("strong", {}, zone.name), h("code", { class: "rule-value" }, source)];
    if (commit && !await confirm({ title: "Commit this?", text, action: "Commit" })) return;
    const entry = { source, zone, result: await send("POST", "/api/scripts/prompt", { property: zone.property, source, commit }) };
    intro.remove();
    log.append(entryView(entry));
    if (state.entries.push(entry) > MOST_ENTRIES) {
      state.entries.shift();
      log.firstElementChild?.remove();
    }
    log.lastElementChild?.scrollIntoView({ block: "nearest" });
    if (entry.result.committed && input.value === source) input.value = state.draft = "";
    recalled = state.entries.length;
    input.focus();
  }

  /** @param {Entry} entry */
  function entryView(entry) {
    const again = button("Use again", () => {
      input.value = state.draft = entry.source;
      useZone(entry.zone);
    }, { kind: "quiet" });
    return resultView(entry, again);
  }

  /** @param {number} step */
  function recall(step) {
    const sourceAt = (/** @type {number} */ i) => state.entries[i]?.source ?? state.draft;
    let next = recalled + step;
    while (state.entries[next] && sourceAt(next) === input.value) next += step;
    if (next < 0 || next > state.entries.length) return;
    recalled = next;
    input.value = sourceAt(next);
  }

  input.addEventListener("input", () => (state.draft = input.value));
  input.addEventListener("keydown", (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    if (event.key === "Enter") dryRun.click();
    else if (event.key === "ArrowUp" || event.key === "ArrowDown") recall(event.key === "ArrowUp" ? -1 : 1);
    else return;
    event.preventDefault();
  });
  useZone(state.zone);
  requestAnimationFrame(() => (log.scrollTop = log.scrollHeight));

  return {
    element: h("section", { class: "panel grow", "aria-label": "Prompt" }, log,
      h("div", { class: "prompt-input" }, input,
        h("div", { class: "row" }, where, h("span", { class: "muted grow clipped" }, "Ctrl+Enter: dry run · Ctrl+↑ ↓: earlier entries"),
          dryRun, button("Commit", () => run(true), { kind: "danger" })))),
  };
}

/**
 * @param {Entry} entry
 * @param {HTMLElement} action
 */
function resultView({ source, zone, result }, action) {
  const [verdict, tone] = result.error ? ["Failed", "bad"] : result.committed ? ["Committed", "good"] : ["Dry run", ""];
  const changed = result.committed ? "It changed" : "It would change";
  return h("article", { class: "prompt-entry" },
    h("div", { class: "row" }, h("span", { class: `badge ${tone}` }, verdict), h("span", { class: "muted grow clipped" }, zone.name), action),
    numberedLines(source.trimEnd().split("\n"), 1, result.line),
    result.output.length > 0 && h("pre", { class: "prompt-output muted" }, result.output.join("\n")),
    result.values.map((value) => h("pre", { class: "prompt-value" }, value)),
    result.error ? h("pre", { class: "bad" }, result.error) : h("p", { class: "muted" }, result.changes.length ? `${changed}:` : `${changed} nothing.`),
    result.changes.map(({ kind, text }) => h("p", { class: "prompt-change" }, h("span", { class: "badge accent" }, kind), h("code", {}, text))),
    result.more_changes > 0 && h("p", { class: "muted" }, `and ${number(result.more_changes)} more`));
}
