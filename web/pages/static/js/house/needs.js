// What the site waits for, and what has come back from it.
import { h, showEach } from "../ui/dom.js";
import { number } from "../ui/format.js";
import { button, empty } from "../ui/widgets.js";
import { progress } from "./next_step.js";
import { pictureOf, section, tile } from "./parts.js";

/** @import { Material } from "../plan/draft_types.js" */

/**
 * @param {import("./site.js").Site} site
 * @returns {import("./parts.js").Part}
 */
export function needs(site) {
  const rows = h("tbody"), crated = h("div", { class: "item-grid" }), awaited = h("div", { class: "item-grid" });
  const table = h("table", { class: "house-materials" },
    h("thead", {}, h("tr", {}, h("th", {}, "Material"), ["Due", "Delivered", "Carried"].map((title) => h("th", { class: "number" }, title)))), rows);
  const crate = section("Crate", button("Take all", () => site.act("CrateTake")), crated);
  const furniture = section("Waiting furniture", null, awaited);
  const nothing = empty("check", "Nothing is needed here.");

  function update() {
    const { house } = site;
    showEach(rows, house.materials.toSorted((a, b) => b.bill - a.bill), row);
    showEach(crated, house.crate, (item) =>
      tile(item, { verb: "Take", run: () => site.act("CrateTake", { items: [{ lot: item.lot, count: item.count }] }) }));
    showEach(awaited, house.waiting, (item) => tile(item));
    table.hidden = !site.hasProject;
    crate.hidden = house.crate.length === 0;
    furniture.hidden = house.waiting.length === 0;
    nothing.hidden = !(table.hidden && crate.hidden && furniture.hidden);
  }
  return { element: h("div", {}, crate, table, furniture, nothing), update };
}

/** @param {Material} line */
function row(line) {
  const terms = `${line.name}: ${number(line.bill)} on the bill${line.salvage ? `, less ${number(line.salvage)} of salvage` : ""}`;
  return h("tr", {},
    h("td", { title: terms }, h("div", { class: "row" }, pictureOf(line.lot),
      h("div", { class: "grow" }, h("div", { class: "clipped" }, line.name), progress(line)))),
    h("td", { class: `number ${line.due ? "" : "good"}` }, number(line.due)),
    h("td", { class: "number muted" }, number(line.delivered)),
    h("td", { class: `number ${line.due > 0 && line.carried >= line.due ? "good" : "muted"}` }, number(line.carried)));
}
