// The question when two people have changed one draft.
import { h } from "../ui/dom.js";
import { dialog } from "../ui/notices.js";

/** @returns {Promise<string>} "mine", "theirs", or nothing if the dialog is just closed. */
export function askWhoseToKeep() {
  const box = dialog("The draft was changed elsewhere",
    h("p", { tabindex: -1, autofocus: true, class: "draft-conflict" }, // not on a button, which a key meant for the editor would press
      "A co-builder or another tab saved it before your changes were saved. Whichever you keep, Undo brings back the other."),
    h("form", { method: "dialog", class: "actions" },
      h("button", { value: "theirs" }, "Take theirs"),
      h("button", { value: "mine", class: "primary" }, "Keep mine")));
  return new Promise((resolve) => box.addEventListener("close", () => resolve(box.returnValue)));
}
