// Rolling a property back: the question, the report and the undo.
import { send } from "../api.js";
import { h } from "../ui/dom.js";
import { count } from "../ui/format.js";
import { confirm, dialog } from "../ui/notices.js";
import { button } from "../ui/widgets.js";
import { pathOf } from "./property.js";

/** @import { Property } from "./property.js" */
/** @typedef {{ property: Property, version: number, isOperator: boolean, done: () => void }} Order */

/** @param {Order} order */
export async function askToRollBack(order) {
  const backpack = order.property.mine ? "your backpack" : `${order.property.owner.name}'s backpack`;
  const agreed = await confirm({
    title: `Roll back to version ${order.version}?`,
    text: `Models placed since then go into ${backpack}, and those taken down come back out of it. A house stays as it is. You can undo this.`,
    action: "Roll back",
  });
  if (agreed) await rollBack(order, false);
}

/**
 * @param {Order} order
 * @param {boolean} isUndo
 */
async function rollBack(order, isUndo) {
  const { property, version, isOperator } = order;
  /** @type {{ report: string[], before: number, after: number, missing: number }} */
  const { report, before, after, missing } = await send("POST", `${pathOf(property.id)}/rollback`, { version });
  order.done();
  const moved = before !== after;
  const box = dialog(!moved ? "Nothing was moved" : isUndo ? "The rollback is undone" : "Rolled back",
    h("div", { class: "rollback-report" }, report.map((line) => h("p", {}, line))),
    missing > 0 && isOperator && h("p", {}, `${count(missing, "model")} did not come back. `,
      h("a", { href: `#/players/${property.owner.id}/lost-work` }, `Look in ${property.owner.name}'s lost work`), ", and then roll back again."),
    h("form", { method: "dialog", class: "actions" },
      moved && !isUndo && button("Undo", async () => {
        await rollBack({ ...order, version: before }, true);
        box.close();
      }, { icon: "undo" }),
      h("button", { class: "primary", autofocus: true }, "Done")));
}
