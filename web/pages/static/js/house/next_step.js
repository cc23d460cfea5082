// How the house stands, and the one thing to do next.
import { addressOf } from "../pages.js";
import { h, showEach } from "../ui/dom.js";
import { count, number } from "../ui/format.js";
import { confirm, toast } from "../ui/notices.js";
import { button } from "../ui/widgets.js";
import { carefulButton, coins, pricedButton } from "./parts.js";

/** @import { Child } from "../ui/dom.js" */
/** @import { Site } from "./site.js" */

/**
 * @param {Site} site
 * @returns {import("./parts.js").Part}
 */
export function nextStep(site) {
  const element = h("div", { class: "panel house-next" });
  // The step after this one takes its button's place, and may cost coins.
  element.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), { capture: true });
  element.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
  const update = () => {
    const { built, project, ...house } = site.house, { permitNeeded, permits } = site.store;
    showEach(element, [[house, Boolean(built), Boolean(project), permitNeeded, permits]], () => stepOf(site));
  };
  return { element, update };
}

/** @param {Site} site */
function stepOf(site) {
  const { house, store } = site;
  if (house.price > 0) return forSale(site);
  if (site.hasProject) return building(site);
  if (!site.mayPlan) return step(house.built ? "Nothing is due" : "Nothing is being built");
  if (site.isOwner && house.waiting.length > 0) return unfurnished(site);
  const needsPermit = site.isOwner && store.permitNeeded && store.permits === 0;
  return step(house.built ? "The house stands" : "The lot is empty", needsPermit && h("p", { class: "muted" }, "Building takes a permit."),
    h("a", { class: "button primary", href: addressOf("plan", house) }, house.built ? "Change the plan" : "Plan a house"),
    needsPermit && pricedButton("Buy a permit", store.permitPrice, () => site.act("BuyPermit")));
}

/**
 * @param {string} title
 * @param {Child} [detail]
 * @param {...Child} actions
 */
function step(title, detail, ...actions) {
  return h("div", {}, h("h2", {}, title), detail, h("div", { class: "row" }, ...actions));
}

/** @param {Site} site */
function building(site) {
  const { materials } = site.house;
  /** @param {(line: typeof materials[0]) => number} amount */
  const total = (amount) => materials.reduce((sum, line) => sum + amount(line), 0);
  const due = total((line) => line.due), delivered = total((line) => line.delivered);
  const ready = total((line) => Math.min(line.due, line.carried));
  const price = Number(site.house.missingPrice);

  const deliver = button("Deliver", () => site.act("Deliver"), { kind: ready > 0 ? "primary" : undefined });
  deliver.disabled = ready === 0;
  const cancel = site.isOwner && carefulButton("Cancel",
    { title: "Give the project up?", text: "What has been delivered goes into the crate. The draft stays.", action: "Give it up" },
    () => site.act("CancelProject"), "quiet");
  const element = step(`${count(due, "brick")} to go`,
    [progress({ delivered, due, carried: ready }),
      h("p", { class: "muted" }, `${number(delivered)} delivered · ${ready === due ? "you carry the rest" : `you carry ${number(ready)}`}`)],
    deliver,
    price > 0 && pricedButton("Buy what's missing", price, () => site.act("BuyMissing"), ready > 0 ? undefined : "primary"));
  if (cancel) element.append(cancel);
  return element;
}

/**
 * A bar of what has been delivered, and after it what could be.
 * @param {{ delivered: number, due: number, carried: number }} amounts
 */
export function progress({ delivered, due, carried }) {
  const needed = delivered + due, bar = h("div", { class: "house-progress", "aria-hidden": true });
  bar.style.setProperty("--delivered", `${needed ? 100 * delivered / needed : 100}%`);
  bar.style.setProperty("--carried", `${needed ? 100 * (delivered + Math.min(carried, due)) / needed : 100}%`);
  return bar;
}

/** @param {Site} site */
function unfurnished(site) {
  const { waiting } = site.house;
  const price = Number(site.house.waitingPrice), pieces = waiting.reduce((sum, item) => sum + item.count, 0);
  return step("The house stands", h("p", { class: "muted" }, `It waits for ${count(pieces, "piece")} of furniture.`),
    price > 0 && pricedButton("Buy the furniture", price, () => site.act("BuyWaitingFurniture"), "primary"));
}

/** @param {Site} site */
function forSale(site) {
  const { price, map } = site.house;
  const buy = async () => {
    const text = `It costs ${coins(price)}, and moves to your own empty lot on this map.`;
    if (!(await confirm({ title: "Buy this house?", text, action: "Buy it" }))) return;
    await site.socket.ask("BuyHouse", { price });
    toast("The house is yours.");
    location.hash = addressOf("house", { owner: site.socket.character, map });
  };
  return step(`For sale at ${coins(price)}`, null, site.isOwner
    ? button("Move back in", () => site.act("BuyHouse"), { kind: "primary" })
    : pricedButton("Buy this house", price, buy, "primary"));
}
