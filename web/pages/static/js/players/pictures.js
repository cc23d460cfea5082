// Pictures of items and players.
import { h } from "../ui/dom.js";
import { iconOf } from "../ui/icons.js";

/** @import { Player } from "./types.js" */

const BRICK = "M3 10h18v9H3zM6 10V6h4v4M14 10V6h4v4";
const ROCKET = "M12 2c4 3 4 9 3 14H9C8 11 8 5 12 2zM9 13l-4 5h4zM15 13l4 5h-4zM12 19v3M12 8v1";
const BOX = "M12 3l8 4v10l-8 4-8-4V7zM4 7l8 4 8-4M12 11v10";

/** @type {Record<string, string>} */
const OUTLINES = {
  coins: "M12 20a8 8 0 1 0 0-16 8 8 0 0 0 0 16zM12 16.5a4.5 4.5 0 1 0 0-9 4.5 4.5 0 0 0 0 9z",
  clothing: "M9 4L3 7l2 4 2-1v10h10V10l2 1 2-4-6-3c-1 3-5 3-6 0z",
  legs: "M7 3h10l1 18h-4.5L12 10l-1.5 11H6zM7 6h10",
  hair: "M5 15a7 8 0 0 1 14 0zM2 15h20v3H2zM12 7v4",
  part: "M4 8h5c-2-5 6-5 4 0h5v4c5-2 5 6 0 4v4H4z",
  note: "M6 3h9l4 4v14H6zM9 11h7M9 15h7",
  assembly: ROCKET,
  brick: BRICK,
  brick_built: BRICK,
};

/**
 * An item's bricks, or an outline of its kind if it has none.
 * @param {{ icon: string, kind: string, worn?: string }} item
 */
export function picture({ icon, kind, worn = "" }) {
  const outline = () => iconOf(OUTLINES[worn] ?? OUTLINES[kind] ?? BOX);
  const image = icon && h("img", { loading: "lazy", src: icon, alt: "", draggable: "false" });
  if (image) image.addEventListener("error", () => image.replaceWith(outline()));
  return h("span", { class: "item-picture", "data-kind": kind }, image || outline());
}

/**
 * A player's initial, in a colour that follows from the name.
 * @param {Player} player
 */
export function avatar({ name }) {
  const letters = [...name];
  const disc = h("span", { class: "avatar", "aria-hidden": true }, letters[0]?.toUpperCase());
  disc.style.setProperty("--hue", String(letters.reduce((hue, letter) => (hue * 31 + letter.charCodeAt(0)) % 360, 0)));
  return disc;
}

/** @param {Player} player */
export function badges(player) {
  return [
    player.gm_level > 0 && h("span", { class: "badge accent" }, `GM ${player.gm_level}`),
    player.banned && h("span", { class: "badge bad" }, "Banned"),
    player.playing && h("span", { class: "badge good" }, `Playing on ${player.playing.map_name}`),
  ];
}
