// The store: a permit, houses, furniture and materials.
import { addressOf } from "../pages.js";
import { h, showEach } from "../ui/dom.js";
import { number } from "../ui/format.js";
import { button, searchField } from "../ui/widgets.js";
import { askCount, coins, pictureOf, pricedButton, section, tile } from "./parts.js";

/** @import { Ware } from "../plan/draft_types.js" */
/** @import { Site } from "./site.js" */

/** Each picture is drawn by the server, so the rest are found by searching. */
const MOST_MATERIALS = 48;

/**
 * @param {Site} site
 * @returns {import("./parts.js").Part}
 */
export function store(site) {
  const permit = h("div", { class: "house-rows" }), houses = h("div", { class: "house-rows" });
  const furniture = h("div", { class: "house-rows" }), materials = h("div", { class: "item-grid" });
  const more = h("p", { class: "muted" });
  let wanted = "";
  const search = searchField("Search the store", (text) => {
    wanted = text.toLowerCase();
    update();
  });
  const sections = [section("Permit", null, permit), section("Houses for sale", null, houses), section("Furniture", null, furniture), section("Materials", null, materials)];

  function update() {
    const { store: now } = site;
    /** @param {string} name */
    const matches = (name) => name.toLowerCase().includes(wanted);
    const sold = now.materials.filter((ware) => ware.price > 0 && matches(ware.name));
    showEach(permit, now.permitNeeded && matches("permit") ? [[now.permits, now.permitPrice]] : [], ([held, price]) =>
      h("div", { class: "row" }, h("span", { class: "grow" }, held ? "You have one." : "A project takes one."),
        !held && pricedButton("Buy a permit", price, () => site.act("BuyPermit"))));
    showEach(houses, now.houses.filter((sale) => matches(`${sale.owner}'s house`)), (sale) =>
      h("div", { class: "row" }, h("a", { class: "grow clipped", href: addressOf("house", sale) }, `${sale.owner}'s house`), coins(sale.price)));
    showEach(furniture, now.furniture.filter((ware) => matches(ware.name)).map((ware) => ({ ware, canCraft: canCraft(site, ware) })),
      (row) => furnitureRow(site, row.ware, row.canCraft));
    showEach(materials, sold.slice(0, MOST_MATERIALS), (ware) => materialTile(site, ware));
    for (const each of sections) each.hidden = !each.lastElementChild?.hasChildNodes();
    more.textContent = sold.length > MOST_MATERIALS ? `Search to see ${number(sold.length - MOST_MATERIALS)} more.`
      : sections.every((each) => each.hidden) ? "The store has nothing of that name." : "";
  }
  return { element: h("div", { class: "house-store" }, search, ...sections, more), update };
}

/**
 * @param {Site} site
 * @param {Ware} ware
 */
function canCraft({ store: { materials } }, { recipe }) {
  return recipe.every((part) => (materials.find((ware) => ware.lot === part.lot)?.held ?? Infinity) >= part.count);
}

/**
 * @param {Site} site
 * @param {Ware} ware
 * @param {boolean} isCraftable
 */
function furnitureRow(site, { lot, name, price, sellsFor, recipe, held }, isCraftable) {
  /** @param {string} request */
  const one = (request) => () => site.act(request, { items: [{ lot, count: 1 }] });
  const craft = button("Craft", one("CraftFurniture"));
  craft.title = `Takes ${recipe.map((part) => `${part.count} × ${part.name}`).join(", ")}`;
  craft.disabled = !isCraftable;
  const actions = [
    held > 0 && sellsFor > 0 && pricedButton("Sell", sellsFor, one("SellFurniture")),
    recipe.length > 0 && craft,
    price > 0 && pricedButton("Buy", price, one("BuyItems")),
  ].filter((each) => each !== false);
  for (const each of actions) each.dataset.key = `${each.firstChild?.textContent} ${lot}`;
  return h("div", { class: "row", role: "group", "aria-label": name }, pictureOf(lot),
    h("div", { class: "grow" }, h("div", { class: "clipped" }, name), held > 0 && h("small", { class: "good" }, `${number(held)} in stock`)),
    actions.length ? actions : h("span", { class: "muted" }, "Not sold"));
}

/**
 * @param {Site} site
 * @param {Ware} ware
 */
function materialTile(site, { lot, name, price, held }) {
  const element = tile({ lot, name, count: held }, {
    verb: "Buy",
    async run() {
      const count = await askCount({ verb: "Buy", item: { lot, name }, first: 10, price });
      if (count) await site.act("BuyItems", { items: [{ lot, count }] });
    },
  });
  element.append(h("span", { class: "house-price", title: coins(price) }, number(price)));
  return element;
}
