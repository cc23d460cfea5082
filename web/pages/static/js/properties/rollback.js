// Rolling a property back: the question, the report and the undo.
import { send } from "../api.js";
import { h } from "../ui/dom.js";
import { count } from "../ui/format.js";
import { confirm, dialog } from "../ui/notices.js";
import { button } from "../ui/widgets.js";
import { pathOf } from "./property.js";

/** @import { Property } from "./property.js" */
/** @typedef {{ property: Property, version: number, done: () => void }} Order */

/** @param {Property} property */
function whose(property) {
  return property.mine ? "your" : `${property.owner.name}'s`;
}

/** @param {Order} order */
export async function askToRollBack(order) {
  const agreed = await confirm({
    title: `Roll back to version ${order.version}?`,
    text: `Models placed since then go into ${whose(order.property)} backpack, and those taken down come back out of it. A house stays as it is. `
      + `${order.property.mine ? "If you are" : "If they are"} playing on another property, that brings ${order.property.mine ? "you" : "them"} here. You can undo this.`,
    action: "Roll back",
  });
  if (agreed) await rollBack(order, false);
}

/**
 * @param {Order} order
 * @param {boolean} isUndo
 */
async function rollBack(order, isUndo) {
  const { property, version } = order;
  /** @type {{ lines: string[], before: number, after: number, missing: number }} */
  const { lines, before, after, missing } = await send("POST", `${pathOf(property.id)}/rollback`, { version });
  order.done();
  const moved = before !== after;
  const box = dialog(!moved ? "Nothing was moved" : isUndo ? "The rollback is undone" : "Rolled back",
    h("div", { class: "rollback-report" }, lines.map((line) => h("p", {}, line))),
    missing > 0 && h("p", {}, `${count(missing, "model")} did not come back. `,
      h("a", { href: `#/players/${property.owner.id}/lost-work` }, `Look in ${whose(property)} lost work`), ", and then roll back again."),
    h("form", { method: "dialog", class: "actions" },
      moved && !isUndo && button("Undo", () => {
        box.close();
        return rollBack({ ...order, version: before }, true);
      }, { icon: "undo" }),
      h("button", { class: "primary", autofocus: true }, "Done")));
}
