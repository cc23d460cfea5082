// What the house window's panels share.
import { picture } from "../players/pictures.js";
import { h, setText } from "../ui/dom.js";
import { count, number } from "../ui/format.js";
import { confirm, dialog } from "../ui/notices.js";
import { button } from "../ui/widgets.js";

/** @import { ItemCount } from "../plan/draft_types.js" */
/** @import { Child } from "../ui/dom.js" */

/**
 * A part of the window. `update` is called whenever it is visible and the site has changed.
 * @typedef {{ element: HTMLElement, update: () => void }} Part
 */

/** @param {number | string} amount */
export function coins(amount) {
  return count(Number(amount), "coin");
}

/** @param {number} lot */
export function pictureOf(lot) {
  return picture({ icon: `/api/items/${lot}/icon`, kind: "other" });
}

/**
 * A button with a price after its label.
 * @param {string} label
 * @param {number} price
 * @param {() => unknown} action
 * @param {"primary"} [kind]
 */
export function pricedButton(label, price, action, kind) {
  const element = button(label, action, { kind });
  element.dataset.key = label;
  element.append(h("span", { class: "house-price", title: coins(price) }, number(price), h("span", { class: "unseen" }, " coins")));
  return element;
}

/**
 * A button that asks first.
 * @param {string} label
 * @param {{ title: string, text: string, action?: string }} question
 * @param {() => Promise<unknown>} action
 * @param {"danger" | "quiet"} [kind]
 */
export function carefulButton(label, question, action, kind) {
  return button(label, async () => (await confirm({ action: label, ...question })) && action(), { kind });
}

/**
 * An item's picture, name and count; with an action, as a button.
 * @param {ItemCount} item
 * @param {{ verb: string, run: () => unknown }} [action]
 */
export function tile({ lot, name, count: amount }, action) {
  const element = action ? button("", action.run) : h("div");
  element.className = "item-tile";
  element.title = action ? `${action.verb} ${name}` : name;
  element.dataset.key = `${action?.verb} ${lot}`;
  element.append(pictureOf(lot), h("span", { class: "item-name" }, name), amount > 0 ? h("span", { class: "item-corner" }, number(amount)) : "");
  return element;
}

/**
 * @param {string} title
 * @param {Child} actions
 * @param {...Child} content
 */
export function section(title, actions, ...content) {
  return h("section", { class: "house-section", "aria-label": title }, h("header", {}, h("h2", {}, title), actions), ...content);
}

/**
 * Asks how many, unless there is no choice.
 * @param {{ verb: string, item: { lot: number, name: string }, first: number, most?: number, price?: number }} question
 * @returns {Promise<number>} 0 if the user thinks better of it.
 */
export async function askCount({ verb, item, first, most, price }) {
  if (most === 1) return 1;
  const field = h("input", { type: "number", name: "count", min: 1, max: most, value: first, required: true, "aria-label": "How many" });
  const total = h("span", { class: "muted grow" });
  const describe = () => setText(total, price ? coins(price * Math.max(0, field.valueAsNumber || 0)) : `of ${number(most ?? first)}`);
  field.addEventListener("input", describe);
  describe();
  const box = dialog(item.name, h("form", { method: "dialog", class: "row house-count" }, pictureOf(item.lot), field, total,
    h("button", { type: "button", onclick: () => box.close() }, "Cancel"),
    h("button", { class: "primary", value: "yes" }, verb)));
  field.select();
  await new Promise((resolve) => box.addEventListener("close", resolve));
  return box.returnValue === "yes" ? field.valueAsNumber : 0;
}
