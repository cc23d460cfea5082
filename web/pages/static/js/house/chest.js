// The house's chest, over the backpack that it is filled from.
import { get } from "../api.js";
import { h, showEach } from "../ui/dom.js";
import { report } from "../ui/notices.js";
import { button, empty } from "../ui/widgets.js";
import { askCount, section, tile } from "./parts.js";

/** @import { ItemCount } from "../plan/draft_types.js" */
/** @import { Holdings } from "../players/types.js" */

/**
 * @param {import("./site.js").Site} site
 * @param {import("../pages.js").Page} page
 * @returns {import("./parts.js").Part}
 */
export function chest(site, { session, signal }) {
  const stored = h("div", { class: "item-grid", "data-empty": "Click something below to put it in." }), carried = h("div", { class: "item-grid" });
  const takeAll = button("Take all", () => site.act("ChestTake"));
  const both = h("div", {}, section("In the chest", takeAll, stored), section("In your backpack", null, carried));
  const none = empty("house", "The chest comes with a house to live in.");
  let newest = 0;

  /**
   * @param {ItemCount} item
   * @param {string} verb
   * @param {string} request
   */
  const mover = (item, verb, request) => tile(item, {
    verb,
    async run() {
      const count = await askCount({ verb, item, first: item.count, most: item.count });
      if (count) await site.act(request, { items: [{ lot: item.lot, count }] });
    },
  });

  function update() {
    const { built, price, chest: contents } = site.house, ticket = ++newest;
    both.hidden = !built?.chest || price > 0;
    none.hidden = !both.hidden;
    if (both.hidden) return;
    takeAll.hidden = contents.length === 0;
    showEach(stored, contents, (item) => mover(item, "Take", "ChestTake"));
    get(`/api/players/${session.character?.id}`, {}, signal).then((holdings) => {
      if (ticket === newest) showEach(carried, storable(holdings), (item) => mover(item, "Put in", "ChestPut"));
    }, report);
  }
  return { element: h("div", {}, both, none), update };
}

/**
 * A chest knows things by their LOT alone, which a brick-built model is more than.
 * @param {Holdings} holdings
 */
function storable({ bags }) {
  /** @type {Map<number, ItemCount>} */
  const items = new Map();
  for (const { item: { lot, name }, count, equipped, blueprint } of bags.flatMap((bag) => bag.stacks)) {
    if (!equipped && !blueprint) items.set(lot, { lot, name, count: count + (items.get(lot)?.count ?? 0) });
  }
  return [...items.values()];
}
