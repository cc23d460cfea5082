// The house window: what stands on a lot, and what it takes to raise the project.
import { get } from "../api.js";
import { addressOf } from "../pages.js";
import { PlanSocket } from "../plan/socket.js";
import { fill, h, setText } from "../ui/dom.js";
import { number } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { report } from "../ui/notices.js";
import { empty, pageHeader } from "../ui/widgets.js";
import { chest } from "./chest.js";
import { lot } from "./lot.js";
import { manage } from "./manage.js";
import { needs } from "./needs.js";
import { nextStep } from "./next_step.js";
import { openSite } from "./site.js";
import { store } from "./store.js";

/** @import { Page } from "../pages.js" */
/** @import { Part } from "./parts.js" */
/** @import { Site } from "./site.js" */

const ROLES = { owner: "", co_builder: "Co-builder", visitor: "Visitor" };

/** @param {Page} page */
export async function show(page) {
  const { root, params, session, signal } = page;
  const socket = new PlanSocket({ owner: params.owner, map: params.map, character: session.character?.name, signal });
  const [site, catalog] = await Promise.all([openSite(socket, signal), get("/api/plans/catalog", {}, signal)]);
  signal.throwIfAborted();

  const scene = lot(site, catalog, signal), step = nextStep(site), details = tabbed(site, page), top = header(site, page);
  fill(root, top.element, h("div", { class: "house grow" }, scene.element, step.element, details.element));
  const update = () => keepingFocus(root, () => [top, scene, step, details].forEach((part) => part.update()));
  update();
  site.addEventListener("change", update);
  site.addEventListener("refused", (event) => fill(root, empty("warning", /** @type {CustomEvent} */ (event).detail)));
}

/**
 * @param {Site} site
 * @param {Page} page
 * @returns {Part}
 */
function header(site, { setTitle }) {
  const title = site.isOwner ? "Your house" : `${site.house.owner}'s house`;
  const role = h("span", { class: "badge house-role" }), purse = h("span", { class: "house-price house-purse", title: "Your coins" });
  const plan = h("a", { class: "button", href: addressOf("plan", site.house) }, icon("house"), "Plan");
  setTitle(title);
  return {
    element: pageHeader([title, role], purse, visitForm(site), plan),
    update() {
      setText(role, ROLES[site.house.role]);
      setText(purse, number(Number(site.store.coins)));
      plan.hidden = !site.mayPlan;
    },
  };
}

/**
 * Opens somebody's house on the same map. It asks first, so that a mistyped name costs no more than a note.
 * @param {Site} site
 */
function visitForm({ socket }) {
  const label = "Open a player's house";
  const field = h("input", { type: "search", name: "owner", required: true, maxlength: 100, autocomplete: "off", placeholder: label, "aria-label": label });
  const form = h("form", { class: "search house-visit" }, icon("players"), field);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    socket.ask("GetHouse", { owner: field.value.trim() }).then((house) => {
      if (house.owner) location.hash = addressOf("house", house);
    }, report);
  });
  return form;
}

/**
 * The tabs are not addresses, since following one would build the 3D view anew.
 * @param {Site} site
 * @param {Page} page
 * @returns {Part}
 */
function tabbed(site, page) {
  const all = [
    { label: "Site", part: needs(site), isOffered: () => true },
    { label: "Store", part: store(site), isOffered: () => site.mayPlan },
    { label: "Chest", part: chest(site, page), isOffered: () => site.isOwner },
    { label: "Manage", part: manage(site), isOffered: () => site.isOwner },
  ];
  let chosen = all[0];
  const buttons = all.map((tab) => h("button", { type: "button", onclick: () => { chosen = tab; update(); } }, tab.label));
  const bar = h("div", { class: "house-tabs" }, buttons);

  function update() {
    if (!chosen.isOffered()) chosen = all[0];
    bar.hidden = !site.mayPlan;
    all.forEach((tab, i) => {
      buttons[i].hidden = !tab.isOffered();
      buttons[i].ariaPressed = String(tab === chosen);
      tab.part.element.hidden = tab !== chosen;
    });
    chosen.part.update();
  }
  for (const { part } of all) part.element.classList.add("house-tab");
  return { element: h("div", { class: "panel house-details" }, bar, all.map((tab) => tab.part.element)), update };
}

/**
 * If a change replaces the button that has the focus, gives that to its successor, or else to the next step.
 * @param {HTMLElement} root
 * @param {() => void} change
 */
function keepingFocus(root, change) {
  /** @param {Element} control */
  const keyOf = (control) => control.getAttribute("data-key") ?? control.textContent;
  const before = document.activeElement, wasNextStep = before?.closest(".house-next");
  change();
  if (!before || before.isConnected) return;
  const successor = [...root.querySelectorAll(".house :is(a, button:enabled)")].find((each) => keyOf(each) === keyOf(before))
    ?? wasNextStep?.querySelector(".primary");
  (successor instanceof HTMLElement ? successor : root).focus({ preventScroll: true });
}
