// Choosing where a prompt runs.
import { get } from "../api.js";
import { fill, h } from "../ui/dom.js";
import { dialog, report } from "../ui/notices.js";
import { button, searchField } from "../ui/widgets.js";

/** @typedef {{ property?: string, name: string }} Zone */

/** @type {Zone} */
export const WORLD = { name: "The world" };

/**
 * @param {AbortSignal} signal
 * @param {(zone: Zone) => void} chosen
 */
export function chooseZone(signal, chosen) {
  const found = h("div", { class: "zone-choices" }, h("p", { class: "muted" }, "Loading…"));
  let asked = 0;

  /**
   * @param {Zone} zone
   * @param {string} detail
   */
  const choice = (zone, detail) => h("button", { onclick: () => { box.close(); chosen(zone); } },
    h("span", { class: "clipped" }, zone.name), h("span", { class: "muted" }, detail));

  /** @param {string} search */
  async function find(search) {
    const turn = ++asked;
    /** @type {{ properties: { id: string, name: string, owner: { name: string }, map: number, map_name: string }[], more: boolean }} */
    const { properties, more } = await get("/api/properties", { search, limit: 20 }, signal);
    if (turn !== asked) return;
    fill(found,
      properties.map((p) => choice({ property: p.id, name: p.name ? `${p.name} (${p.owner.name})` : `${p.owner.name}'s property` }, p.map_name || `map ${p.map}`)),
      !properties.length && h("p", { class: "muted" }, search ? "No property matches." : "Nobody has a property yet."),
      more && h("p", { class: "muted" }, "Search to find the rest."));
  }

  const box = dialog("Where to run it", searchField("Property or owner", (text) => find(text).catch(report)),
    h("div", { class: "zone-choices" }, choice(WORLD, "no property")), found,
    h("div", { class: "actions" }, button("Cancel", () => box.close())));
  box.classList.add("zone-picker");
  find("").catch(report);
}
