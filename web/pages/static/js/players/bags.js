// A character's bags, as grids of pictures.
import { fill, h, showEach } from "../ui/dom.js";
import { count, number } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { empty } from "../ui/widgets.js";
import { picture } from "./pictures.js";

/** @import { Stack, Tab } from "./types.js" */

const BRICKS = 2;
const short = new Intl.NumberFormat("en", { notation: "compact" });

/** @param {Tab} tab */
export function showBags({ root, path, onChange }) {
  const body = h("div", { class: "panel-body bags", tabindex: 0 });
  fill(root, body);
  onChange((holdings) => {
    // Bricks are many and the same for everybody, so what is the player's own comes first.
    const bags = holdings.bags.toSorted((a, b) => Number(a.bag === BRICKS) - Number(b.bag === BRICKS));
    if (bags.length === 0) return void fill(body, empty("backpack", "The bags are empty."));
    showEach(body, bags.map((bag) => bag.title), (title) => h("section", { "aria-label": title }, h("h2", {}, title), h("div", { class: "item-grid" })));
    body.querySelectorAll(".item-grid").forEach((grid, i) => showEach(grid, builtFirst(bags[i].stacks), (stack) => tile(stack, path)));
  });
}

/** @param {Stack[]} stacks */
function builtFirst(stacks) {
  return stacks.toSorted((a, b) => Number(!a.blueprint) - Number(!b.blueprint));
}

/**
 * @param {Stack} stack
 * @param {string} path
 */
function tile(stack, path) {
  const { item, blueprint } = stack;
  const content = [
    picture(item),
    h("span", { class: "item-name" }, item.name),
    stack.count > 1 && h("span", { class: "item-corner" }, stack.count < 100000 ? number(stack.count) : short.format(stack.count)),
    stack.equipped && h("span", { class: "item-corner good" }, "worn"),
  ];
  if (!blueprint) return h("div", { class: "item-tile", title: `${number(stack.count)} × ${item.name} (LOT ${item.lot})` }, content);
  return h("a", { class: "item-tile", href: `${path}/models/${blueprint}/lxfml`, download: true, title: `Download ${item.name} (${count(stack.bricks ?? 0, "brick")})` },
    content, !stack.equipped && h("span", { class: "item-corner" }, icon("download")));
}
