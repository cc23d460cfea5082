// What only the owner does, and seldom: naming co-builders, and parting with the house.
import { h, showEach } from "../ui/dom.js";
import { report } from "../ui/notices.js";
import { button, whileBusy } from "../ui/widgets.js";
import { carefulButton, section } from "./parts.js";

/**
 * @param {import("./site.js").Site} site
 * @returns {import("./parts.js").Part}
 */
export function manage(site) {
  const builders = h("div", { class: "house-rows" });
  const field = h("input", { name: "builder", class: "grow", required: true, maxlength: 100, autocomplete: "off", placeholder: "A player's name", "aria-label": "A new co-builder" });
  const add = h("button", {}, "Add");
  const form = h("form", { class: "row" }, field, add);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    whileBusy(add, () => site.act("SetCoBuilder", { name: field.value.trim() }).then(() => form.reset())).catch(report);
  });

  const release = carefulButton("Release",
    { title: "Put the house up for sale?", text: "Whoever buys it takes it away, and you are paid nothing. Your furniture goes to your stock, and what the chest holds to the crate." },
    () => site.act("ReleaseHouse"));
  const demolish = carefulButton("Demolish",
    { title: "Take the house down?", text: "No bricks come back. Your furniture goes to your stock, and what the chest holds to the crate. Any project is given up." },
    () => site.act("Demolish"), "danger");
  const parting = section("Part with the house", null, h("div", { class: "row" }, release, demolish));

  function update() {
    const { coBuilders, built, price } = site.house;
    showEach(builders, coBuilders, (name) => h("div", { class: "row" }, h("span", { class: "grow clipped" }, name),
      button(`Remove ${name}`, () => site.act("SetCoBuilder", { name, allowed: false }), { icon: "close", kind: "quiet", iconOnly: true })));
    parting.hidden = !built || price > 0;
    release.disabled = site.hasProject;
    release.title = site.hasProject ? "Finish or cancel the project first" : "";
  }
  const hint = h("p", { class: "muted" }, "They open your house by your name, and can change the draft. Only you commit it.");
  return { element: h("div", {}, section("Co-builders", null, hint, builders, form), parting), update };
}
