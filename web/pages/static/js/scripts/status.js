// Which version of the scripts is live, and what came of the last reload.
import { h, showEach } from "../ui/dom.js";
import { ago, moment } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { panel } from "../ui/widgets.js";
import { sourceView } from "./source.js";

/** @import { Source } from "./source.js" */
/** @typedef {{ time: string, changes: string[], by_name: string, error: string, source?: Source }} Reload */

/**
 * @typedef {object} Status
 * @property {string} version
 * @property {string} loaded
 * @property {string} folder
 * @property {string} reload_mode
 * @property {Reload} [last_reload]
 * @property {string[]} warnings
 * @property {string[]} hidden
 * @property {number} error_count
 */

/** @typedef {{ label: string, lines: string[], class?: string, title?: string }} Fact */

/** @type {Record<string, string>} */
const MODES = { always: "When a file is saved", tested: "Once the specs pass", never: "Never" };

export function statusView() {
  const facts = h("dl", { class: "script-facts" });
  const refusal = h("div", { class: "script-refusal", role: "alert" });
  return {
    panel: panel({ title: "Live scripts" }, facts),
    refusal,
    /** @param {Status} status */
    show(status) {
      showEach(facts, factsOf(status), (fact) => h("div", { title: fact.title },
        h("dt", {}, fact.label), fact.lines.map((line) => h("dd", { class: fact.class }, line))));
      const { error, source } = status.last_reload ?? {};
      showEach(refusal, error ? [{ error, source }] : [], () => h("div", {},
        h("h2", { class: "row bad" }, icon("warning"), "The last reload was refused. The running scripts stay."),
        h("pre", {}, error), source && sourceView(source)));
    },
  };
}

/** @param {Status} status */
function factsOf(status) {
  const last = status.last_reload;
  /** @type {Fact[]} */
  const facts = [
    { label: "Version", lines: [status.version], class: "mono" },
    { label: "Loaded", lines: [ago(status.loaded)], title: moment(status.loaded) },
    { label: "Folder", lines: [status.folder], class: "mono" },
    { label: "Reloads", lines: [MODES[status.reload_mode] ?? status.reload_mode], title: `--reload ${status.reload_mode}` },
    last ? { label: "Last reload", lines: [outcome(last)], class: last.error && "bad", title: moment(last.time) } : { label: "Last reload", lines: ["None yet"] },
    { label: "It changed", lines: last?.changes.map((change) => change.replace(" -> ", " → ")) ?? [], class: "mono change" },
    { label: "Warnings", lines: [...status.warnings, ...status.hidden], class: "warning" },
  ];
  return facts.filter((fact) => fact.lines.length);
}

/** @param {Reload} reload */
function outcome(reload) {
  if (reload.error) return `Refused ${ago(reload.time)}`;
  return `${ago(reload.time)}${reload.by_name ? `, by ${reload.by_name}` : ""}${reload.changes.length ? "" : ", with no changes"}`;
}
