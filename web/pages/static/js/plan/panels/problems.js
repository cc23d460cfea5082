// The problem sign, and the list of problems and warnings.
import { h, showEach } from "../../ui/dom.js";
import { count } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";
import { placeTabStop, walkable } from "./controls.js";

/** @import { Editor, Issue } from "../editor.js" */

/** @param {Editor} editor */
export function problems(editor) {
  const button = h("button", { type: "button", class: "build-sign", "aria-label": "Problems" });
  const entries = walkable(h("div"));
  const none = h("p", { class: "muted" }, "Nothing is wrong with this plan.");
  const list = h("section", { class: "build-panel build-drop build-problems", "aria-label": "Problem list" }, entries, none);

  /** @param {{ issue: Issue, blocks: boolean }} entry */
  const entryButton = ({ issue, blocks }) => h("button", {
    type: "button", class: blocks ? "problem" : "warning", "data-code": issue.code,
    onclick: () => editor.set({ focus: { ...issue }, storey: Math.min(issue.storey, editor.topStorey) }),
  }, icon("warning"), h("span", { class: "unseen" }, blocks ? "Problem: " : "Warning: "),
  h("span", { class: "grow" }, issue.text), h("small", {}, `Storey ${issue.storey + 1}`));

  editor.watch(() => {
    const { problems, warnings } = editor.draft.report;
    const issues = [...problems, ...warnings];
    showEach(button, [[problems.length, warnings.length]], sign);
    button.dataset.tip = `${count(problems.length, "problem")} and ${count(warnings.length, "warning")}. Only problems stop a commit.`;
    button.classList.toggle("lagging", !editor.draft.isChecked);
    none.hidden = issues.length > 0;
    showEach(entries, issues.map((issue, i) => ({ issue, blocks: i < problems.length })), entryButton);
    const framed = issues.findIndex((issue) => JSON.stringify(issue) === JSON.stringify(editor.focus));
    [...entries.children].forEach((entry, i) => (entry.ariaPressed = String(i === framed)));
    placeTabStop(entries);
    if (framed < 0) editor.set({ focus: null });
  });
  return { button, list };
}

/** @param {number[]} counts */
function sign([problems, warnings]) {
  return h("span", { class: `row ${problems ? "bad" : "good"}` },
    icon(problems ? "warning" : "check"), problems ? count(problems, "problem") : "No problems",
    warnings > 0 && h("span", { class: "badge accent" }, warnings));
}
