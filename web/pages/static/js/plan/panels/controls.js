// The buttons that the panels are made of.
import { h } from "../../ui/dom.js";
import { dialog } from "../../ui/notices.js";

/** @import { Child } from "../../ui/dom.js" */

/**
 * A button that its tip names.
 * @param {{ label: string, tip?: string, keys?: string, class?: string }} about
 * @param {() => unknown} action Not called while the button is dead.
 * @param {...Child} content
 */
export function control({ label, tip = "", keys, class: className }, action, ...content) {
  const element = h("button", { type: "button", class: className, "aria-label": label, "data-tip": tip, "data-keys": keys }, ...content);
  element.addEventListener("click", () => element.ariaDisabled !== "true" && action());
  return element;
}

/**
 * A dead button keeps the focus and its tip, which a disabled one would not.
 * @param {HTMLElement} button
 * @param {boolean} isDead
 */
export function setDead(button, isDead) {
  button.ariaDisabled = isDead ? "true" : null;
}

/**
 * Makes a group of buttons one stop for Tab, within which the arrow keys move.
 * @template {HTMLElement} Group
 * @param {Group} group
 */
export function walkable(group) {
  group.addEventListener("keydown", (event) => {
    const buttons = [...group.querySelectorAll("button")];
    const at = buttons.findIndex((button) => button === event.target);
    const to = { ArrowLeft: at - 1, ArrowUp: at - 1, ArrowRight: at + 1, ArrowDown: at + 1, Home: 0, End: buttons.length - 1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    buttons[to]?.focus();
  });
  group.addEventListener("focusin", () => placeTabStop(group));
  return group;
}

/**
 * Puts a walkable group's stop on the button that has the focus, or else on the chosen one.
 * @param {HTMLElement} group
 */
export function placeTabStop(group) {
  const stop = group.querySelector("button:focus") ?? group.querySelector("[aria-pressed=true]") ?? group.querySelector("button");
  for (const button of group.querySelectorAll("button")) button.tabIndex = button === stop ? 0 : -1;
}

/**
 * A dialog whose keys are not the editor's.
 * @param {string} title
 * @param {...Child} content
 */
export function sheet(title, ...content) {
  const box = dialog(title, ...content);
  box.addEventListener("keydown", (event) => event.stopPropagation());
  return box;
}

/**
 * Such as "Round table" for round_table.
 * @param {string} name
 */
export function titleOf(name) {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}
