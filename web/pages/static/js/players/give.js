// The dialog in which an operator picks a gift by its picture.
import { ApiError, get, send } from "../api.js";
import { h, setText, showEach } from "../ui/dom.js";
import { dialog, report } from "../ui/notices.js";
import { button, searchField, whileBusy } from "../ui/widgets.js";
import { picture } from "./pictures.js";

/** @import { Item, Player, Tab } from "./types.js" */

// The others are one of a kind, and only players make them.
const GIVABLE = ["coins", "brick", "premade", "furniture", "part", "clothing", "other"];

/**
 * @param {Player} player
 * @param {Tab} tab
 */
export function openGiveDialog(player, { path, signal, ordered }) {
  let asked = 0;
  /** @type {Item | undefined} */
  let chosen;
  const grid = h("div", { class: "item-grid", role: "radiogroup", "aria-label": "Items" });
  const note = h("p", { class: "muted" }, "Loading…");
  const choice = h("span", { class: "grow clipped" }, "Choose an item.");
  const problem = h("p", { class: "bad", role: "alert" });
  const amount = h("input", { type: "number", name: "count", value: 1, min: 1, max: 1e9, required: true, "aria-label": "Count" });
  const give = h("button", { class: "primary", disabled: true }, "Give");

  /** @param {Item} item */
  function option(item) {
    const choose = () => {
      [chosen, give.disabled] = [item, false];
      setText(choice, item.name);
      setText(problem, "");
    };
    return h("label", { class: "item-tile", title: `${item.name} (LOT ${item.lot})` },
      h("input", { type: "radio", name: "lot", checked: chosen?.lot === item.lot, onchange: choose }),
      picture(item), h("span", { class: "item-name" }, item.name));
  }

  /** @param {string} text */
  async function search(text) {
    const request = ++asked;
    /** @type {{ items: Item[], more: boolean }} */
    const { items, more } = await get("/api/items", { search: text, kinds: GIVABLE, limit: 120 }, signal);
    if (request !== asked) return;
    showEach(grid, items, option);
    setText(note, more ? "There are more. Search to find them." : items.length ? "" : "No item has that name or LOT.");
  }

  async function submit() {
    try {
      const answer = await send("POST", `${path}/give`, { lot: chosen?.lot, count: amount.valueAsNumber });
      box.close();
      await ordered(answer);
    } catch (error) {
      if (error instanceof ApiError) setText(problem, error.message);
      else report(error);
    }
  }

  const form = h("form", {}, h("div", { class: "gift-choices" }, grid, note), problem,
    h("div", { class: "row" }, choice, amount, button("Cancel", () => box.close()), give));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    whileBusy(give, submit);
  });
  const box = dialog(`Give to ${player.name}`, searchField("Search by name or LOT", (text) => search(text).catch(report)), form);
  box.classList.add("gift");
  search("").catch(report);
}
