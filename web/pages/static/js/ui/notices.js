// Telling the user how something went, and asking before something drastic.
import { ApiError, isAbort } from "../api.js";
import { h } from "./dom.js";

const MOST_SHOWN = 4;
const toasts = h("div", { class: "toasts", role: "status", popover: "manual" });

/**
 * Shows a line for a few seconds.
 * @param {string} text
 * @param {"good" | "bad"} [tone]
 */
export function toast(text, tone = "good") {
  const line = h("div", { class: `toast ${tone}` }, text);
  line.addEventListener("click", () => line.remove());
  document.body.append(toasts); // which closes it, so that it opens again above any dialog
  toasts.append(line);
  toasts.showPopover();
  if (toasts.childElementCount > MOST_SHOWN) toasts.firstElementChild?.remove();
  setTimeout(() => line.remove(), tone === "bad" ? 9000 : 4000);
}

/**
 * Shows why a request failed. Anything else is a fault in the page, and is thrown on.
 * @param {unknown} error
 */
export function report(error) {
  if (error instanceof ApiError) toast(error.message, "bad");
  else if (!isAbort(error)) throw error;
}

/**
 * Opens a dialog, which leaves the page when it is closed.
 * @param {string} title
 * @param {...import("./dom.js").Child} content
 */
export function dialog(title, ...content) {
  const box = h("dialog", { "aria-label": title }, h("h2", {}, title), ...content);
  box.addEventListener("close", () => box.remove());
  document.body.append(box);
  box.showModal();
  return box;
}

/**
 * Asks first. The focus starts on Cancel.
 * @param {{ title: string, text: import("./dom.js").Child, action: string }} question
 * @returns {Promise<boolean>}
 */
export function confirm({ title, text, action }) {
  const box = dialog(title, h("p", {}, text), h("form", { method: "dialog", class: "actions" },
    h("button", { autofocus: true }, "Cancel"),
    h("button", { class: "danger", value: "yes" }, action)));
  return new Promise((resolve) => box.addEventListener("close", () => resolve(box.returnValue === "yes")));
}
