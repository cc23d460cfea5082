// Choosing one of a stage's models, in the view or from a list, and the card that describes it.
import { fill, h, setText, showEach } from "../ui/dom.js";
import { number } from "../ui/format.js";
import { button, searchField } from "../ui/widgets.js";
import { downloadButton } from "./download.js";
import { pathOf, personLink, sizeOf } from "./property.js";

/** @import { Model, Property } from "./property.js" */
/** @import { Stage } from "./stage.js" */

const MOST_LISTED = 200;
/** So that a held arrow key sends no requests. */
const NAME_DELAY = 150;
/** @type {Record<string, number>} */
const STEPS = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, End: MOST_LISTED, Home: -MOST_LISTED };

/**
 * @param {Stage} stage
 * @param {Property} property
 * @param {boolean} isOperator
 */
export function modelChooser(stage, property, isOperator) {
  /** @type {Model | undefined} */
  let chosen;
  /** @type {Model[]} */
  let listed = [];
  let search = "", asking = 0;

  const title = h("h2", { class: "grow" });
  const card = h("section", { class: "model-card", "aria-label": "The chosen model", hidden: true });
  const options = h("div", { class: "model-options", role: "listbox", tabindex: 0, "aria-label": "Models", onkeydown: pressed });
  const size = h("span", { class: "muted" }), rest = h("p", { class: "muted model-rest" });
  const list = h("section", { class: "panel model-list", "aria-label": "Models" },
    h("header", {}, size),
    searchField("Find a model", (text) => {
      search = text.toLowerCase();
      showList();
    }), options, rest);

  stage.addEventListener("change", () => {
    if (chosen && !stage.models.has(chosen.id)) choose(undefined);
    else showList();
    if (chosen) setText(title, chosen.name);
  });
  stage.view.addEventListener("tap", (event) => {
    const { clientX, clientY } = /** @type {MouseEvent} */ (event);
    choose(stage.models.get(stage.view.pick(clientX, clientY)?.key ?? ""));
  });
  for (const element of [stage.element, card, options]) {
    element.addEventListener("keydown", (event) => /** @type {KeyboardEvent} */ (event).key === "Escape" && dismiss());
  }

  function dismiss() {
    if (card.matches(":focus-within")) options.focus();
    choose(undefined);
  }

  /** @param {KeyboardEvent} event */
  function pressed(event) {
    const at = listed.findIndex((model) => model.id === chosen?.id), step = STEPS[event.key];
    if (step) choose(listed[Math.max(0, Math.min(listed.length - 1, at + step))]);
    else if (event.key === "Enter" && chosen) stage.closeIn(chosen.id);
    else return;
    event.preventDefault();
  }

  /** @param {Model | undefined} model */
  function choose(model) {
    chosen = model;
    stage.view.highlight(model?.id ?? null);
    card.hidden = !model;
    if (model) describe(model);
    clearTimeout(asking);
    if (model) asking = setTimeout(() => stage.refreshName(model).catch(() => {}), NAME_DELAY); // the old name will do
    showList();
    options.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Model} model */
  function describe(model) {
    /** @type {[string, import("../ui/dom.js").Part][]} */
    const facts = [["Owner", personLink(property.owner, isOperator)]];
    if (model.builder.id !== property.owner.id) facts.push([model.kind === "premade" ? "Placed by" : "Builder", personLink(model.builder, isOperator)]);
    if (model.bricks) facts.push(["Bricks", number(model.bricks)]);
    const why = model.kind === "premade" ? "Its bricks are in the game client's files." : "Its bricks cannot be read.";
    fill(card,
      h("div", { class: "row" }, fill(title, model.name), button("Close", dismiss, { icon: "close", iconOnly: true, kind: "quiet" })),
      h("dl", {}, facts.flatMap(([name, value]) => [h("dt", {}, name), h("dd", { class: "clipped" }, value)])),
      stage.isStandIn(model) && h("p", { class: "muted" }, `Shown as a block. ${why}`),
      h("div", { class: "row" },
        button("Zoom", () => stage.closeIn(model.id), { icon: "search" }),
        model.download && downloadButton(`${pathOf(property.id)}/models/${model.id}/lxfml`)));
  }

  function showList() {
    const all = [...stage.models.values()];
    const found = search ? all.filter((model) => model.name.toLowerCase().includes(search)) : all;
    listed = found.slice(0, MOST_LISTED);
    if (chosen && !listed.some((model) => model.id === chosen?.id)) listed.push(chosen);
    showEach(options, listed, (model) =>
      h("div", { class: "row", role: "option", id: `model-${model.id}`, onclick: () => choose(model), ondblclick: () => stage.closeIn(model.id) },
        h("span", { class: "clipped grow" }, model.name), h("span", { class: "muted number" }, model.bricks ? number(model.bricks) : "")));
    const active = chosen ? `model-${chosen.id}` : "";
    for (const option of options.children) option.ariaSelected = String(option.id === active);
    options.setAttribute("aria-activedescendant", active);

    setText(size, sizeOf({ models: all.length, bricks: all.reduce((sum, model) => sum + (model.blueprint ? model.bricks : 0), 0) }));
    const unlisted = found.length - listed.length;
    setText(rest, unlisted > 0 ? `${number(unlisted)} more. Search, or click one in the view.` : search && !found.length ? "No model matches." : "");
  }

  return { list, card };
}
