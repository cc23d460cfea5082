// Running the folder's specs.
import { get, send } from "../api.js";
import { h, setText, showEach } from "../ui/dom.js";
import { ago, number } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { button, empty } from "../ui/widgets.js";
import { sourceView } from "./source.js";

/** @import { Page } from "../pages.js" */
/** @import { Tab } from "./page.js" */
/** @typedef {{ status: string, name: string, file: string, line: number, message: string, source?: import("./source.js").Source }} Result */

/**
 * @typedef {object} Run
 * @property {string} state
 * @property {string} [started]
 * @property {number} seconds
 * @property {string} by_name
 * @property {number} passed
 * @property {number} failed
 * @property {number} pending
 * @property {Result[]} results
 */

/** @type {Record<string, () => HTMLElement>} */
const STAND_INS = {
  idle: () => empty("play", "Run the specs to try the scripts folder as it is on the disk. No player is touched."),
  running: () => empty("history", "Running…"),
  empty: () => empty("code", "The scripts folder has no specs. A spec is a file whose name ends in ", h("code", {}, "_spec.lua"), ".", h("br"),
    "In a new folder, ", h("code", {}, "brickyard init"), " writes one to start from. ", h("code", {}, "docs/specs.md"), " shows how to write your own."),
  passed: () => empty("code", "The spec files have no tests in them."),
};

/**
 * @param {Page} page
 * @returns {Tab}
 */
export function specsTab({ signal }) {
  const verdict = h("h2", { role: "status" }, "Specs");
  const about = h("span", { class: "muted" });
  const list = h("div", { class: "panel-body spec-results" });
  const start = button("Run the specs", async () => draw(await send("POST", "/api/scripts/specs", {}, signal)), { kind: "primary", icon: "play" });

  /** @param {Run} run */
  function draw(run) {
    const hasEnded = run.state === "passed" || run.state === "failed";
    const counts = Object.entries({ failed: run.failed, passed: run.passed, pending: run.pending })
      .filter(([, n]) => n).map(([word, n]) => `${number(n)} ${word}`).join(", ");
    setText(verdict, run.state === "running" ? `Running… ${counts}` : counts || "Specs");
    verdict.className = run.failed ? "bad" : hasEnded ? "good" : "";
    setText(about, hasEnded && run.started ? `${run.seconds.toFixed(1)} s, ${ago(run.started)}, by ${run.by_name}` : "");
    /** @type {(Result | string)[]} */
    const items = run.results.length ? [...run.results] : [run.state];
    const leftOff = run.passed + run.failed + run.pending - run.results.length;
    if (leftOff > 0) items.push(`and ${number(leftOff)} more`);
    showEach(list, items, (item) => (typeof item === "string" ? STAND_INS[item]?.() ?? h("p", { class: "muted" }, item) : resultView(item)));
  }

  return {
    element: h("section", { class: "panel grow", "aria-label": "Specs" }, h("header", {}, verdict, about, start), list),
    refresh: async () => draw(await get("/api/scripts/specs", {}, signal)),
  };
}

/** @param {Result} result */
function resultView(result) {
  const isBroken = result.status === "failure" || result.status === "error";
  const passed = result.status === "success";
  return h("div", { class: `spec ${result.status}` },
    h("div", { class: "row" },
      h("span", { class: `row ${isBroken ? "bad" : passed ? "good" : "muted"}`, role: "img", "aria-label": result.status },
        icon(isBroken ? "close" : passed ? "check" : "pause")),
      h("span", { class: "grow" }, result.name),
      h("code", { class: "muted" }, result.line ? `${result.file}:${result.line}` : result.file)),
    result.message && h("pre", { class: isBroken ? "bad" : "muted" }, result.message),
    result.source && sourceView(result.source));
}
