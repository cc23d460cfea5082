// The lines that show under the top bar for a few seconds.
import { h } from "../../ui/dom.js";

const MOST_SHOWN = 3;

/** @param {import("../editor.js").Editor} editor */
export function notes(editor) {
  const lines = h("div", { class: "build-notes", role: "status" });
  /** @param {Event} event */
  function show(event) {
    const { text, tone } = /** @type {CustomEvent} */ (event).detail;
    [...lines.children].find((line) => line.textContent === text)?.remove();
    const line = lines.appendChild(h("p", { class: tone }, text));
    if (lines.childElementCount > MOST_SHOWN) lines.firstElementChild?.remove();
    setTimeout(() => line.remove(), tone === "bad" ? 7000 : 4000);
  }
  editor.addEventListener("note", show);
  editor.draft.addEventListener("note", show);
  return lines;
}
