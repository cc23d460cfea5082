// A live view of a property that has just been built on, with a choice of a few others.
import { get } from "../api.js";
import { propertyStage } from "../properties/stage.js";
import { fill, h, setText, showEach } from "../ui/dom.js";
import { poll } from "../ui/poll.js";
import { empty } from "../ui/widgets.js";

/** @typedef {{ id: string, name: string, owner: { name: string } }} Property */

const CHOICES = 4;

/** @param {{ signal: AbortSignal, isLinked: boolean }} options */
export function showcase({ signal, isLinked }) {
  const title = h("a", { class: "clipped" }, "Latest building");
  const choices = h("div", { class: "row" });
  const stage = h("div", { class: "showcase-stage" }, empty("brick", "Nothing has been built yet."));
  let shown = "", showing = new AbortController();
  /** @type {Property[]} */
  let offered = [];

  /** @param {Property} property */
  function choose({ id, name, owner }) {
    showing.abort();
    showing = new AbortController();
    shown = id;
    setText(title, name || `${owner.name}'s property`);
    if (isLinked) title.href = `#/properties/${id}`;
    fill(stage, propertyStage({ id, signal: AbortSignal.any([signal, showing.signal]), turning: true }).element);
    markChoice();
  }

  function markChoice() {
    for (const choice of choices.querySelectorAll("button")) choice.ariaPressed = String(choice.value === shown);
  }

  poll(signal, 1000, async () => {
    /** @type {{ properties: (Property & { models: number })[] }} */
    const { properties } = await get("/api/properties", { limit: 2 * CHOICES }, signal);
    // Those that are on offer keep their places, so that no button moves from under the pointer.
    const built = properties.filter((property) => property.models > 0).map(({ id, name, owner }) => ({ id, name, owner }));
    const kept = offered.filter((old) => old.id === shown || built.some((property) => property.id === old.id));
    offered = [...kept, ...built.filter((property) => !kept.some((old) => old.id === property.id))].slice(0, CHOICES);
    showEach(choices, offered.length > 1 ? offered : [], (property) =>
      h("button", { value: property.id, onclick: () => choose(property) }, h("span", { class: "clipped" }, property.owner.name)));
    if (!shown && offered.length) choose(offered[0]);
    markChoice();
  });
  return h("section", { class: "panel showcase", "aria-label": "Latest building" }, h("header", {}, h("h2", { class: "row" }, title), choices), stage);
}
