// The bar along the top, and the lists that drop from it.
import { h, setText } from "../../ui/dom.js";
import { count } from "../../ui/format.js";
import { icon, iconOf } from "../../ui/icons.js";
import { whileBusy } from "../../ui/widgets.js";
import { art, LINES } from "./art.js";
import { control, setDead } from "./controls.js";
import { cost } from "./cost.js";
import { showLibrary } from "./library.js";
import { problems } from "./problems.js";
import { showTemplates } from "./templates.js";

/** @import { Editor } from "../editor.js" */

/** @type {Record<string, [string, string]>} */
const STATUSES = {
  saved: ["Saved", "The draft saves itself as you work."],
  unsaved: ["Unsaved", "The draft saves itself in a moment."],
  saving: ["Saving", ""],
  offline: ["Offline", "Your changes are saved when the server is back."],
  conflict: ["Conflict", "The draft was changed elsewhere. Save to choose whose to keep."],
};

/**
 * @param {Editor} editor
 * @param {() => void} committed
 */
export function topBar(editor, committed) {
  const { draft } = editor;
  const undo = control({ label: "Undo", keys: "Ctrl+Z" }, () => editor.edit({ step: "undo" }), icon("undo"));
  const redo = control({ label: "Redo", keys: "Ctrl+Shift+Z" }, () => editor.edit({ step: "redo" }), icon("redo"));
  editor.watch(() => {
    setDead(undo, !draft.canUndo);
    setDead(redo, !draft.canRedo);
  });
  return h("header", { class: "build-panel build-bar" },
    undo, redo, h("hr"),
    control({ label: "Templates", tip: "Start from a ready-made house." }, () => showTemplates(editor), art("templates")),
    control({ label: "Library", tip: "Save plans, and place them again on any lot." }, () => showLibrary(editor), art("library")),
    h("hr"), dropDowns(editor, [cost(editor), problems(editor)]), h("hr"),
    save(editor), commit(editor, committed),
    control({ label: "Close", keys: "Esc", tip: "The draft is kept." }, () => editor.dispatchEvent(new Event("close")), icon("close")));
}

/**
 * Lets each button open its list, one at a time.
 * @param {Editor} editor
 * @param {{ button: HTMLElement, list: HTMLElement }[]} pairs
 */
function dropDowns(editor, pairs) {
  /** @param {HTMLElement | null} opened */
  function open(opened) {
    for (const { button, list } of pairs) {
      if (list !== opened && list.matches(":focus-within")) button.focus();
      list.hidden = list !== opened;
      button.ariaExpanded = String(list === opened);
    }
    editor.set({ focus: null });
  }
  open(null);
  editor.addEventListener("leave", (event) => {
    if (pairs.every(({ list }) => list.hidden)) return;
    event.preventDefault();
    open(null);
  });
  return pairs.flatMap(({ button, list }) => {
    button.addEventListener("click", () => open(list.hidden ? list : null));
    return [button, list];
  });
}

/** @param {Editor} editor */
function save(editor) {
  const status = h("span");
  const button = control({ label: "Save", keys: "Ctrl+S", class: "build-save" }, () => editor.save(), iconOf(LINES.save), status);
  editor.watch(() => {
    const [word, tip] = STATUSES[editor.draft.status];
    setText(status, word);
    Object.assign(button.dataset, { tip, status: editor.draft.status });
  });
  return button;
}

/**
 * @param {Editor} editor
 * @param {() => void} committed
 */
function commit(editor, committed) {
  const button = control({ label: "Commit", class: "build-commit" },
    () => whileBusy(button, () => editor.attempt(() => editor.draft.commit().then(committed))), icon("check"), "Commit");
  button.addEventListener("click", () => button.ariaDisabled && editor.note(whyNotCommit(editor), "bad"));
  editor.watch(() => {
    const reason = whyNotCommit(editor);
    setDead(button, reason !== "");
    button.dataset.tip = reason || "Makes this plan the project. The house is raised once its bricks are delivered.";
  });
  return button;
}

/** @param {Editor} editor */
function whyNotCommit({ draft }) {
  const { house, report } = draft;
  if (house.role !== "owner") return `Only ${house.owner} can commit. Your changes are saved in the draft.`;
  if (draft.status === "offline") return "The server cannot be reached.";
  if (!draft.isChecked) return "The plan is being checked.";
  if (report.problems.length) return `Mend ${count(report.problems.length, "problem")} first.`;
  if (report.pieces === 0 && !house.built) return "Draw something first.";
  return "";
}
