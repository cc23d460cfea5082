// The pictures of the pieces, which the server draws from their bricks.
import { url } from "../../api.js";
import { titleOf } from "./controls.js";

/** @import { Editor, Group } from "../editor.js" */
/** @import { ArtName } from "./art.js" */

/** @typedef {{ what: string, set?: string, kind?: string, item?: string, facing?: string }} Piece */

/** @type {Record<Group, string>} */
export const PIECE_OF = { footings: "footing", walls: "walls", floors: "floor", stairs: "stair", roofs: "roof" };

/** @type {Record<string, string>} */
export const KIND_TITLES = { wall: "Full wall", low: "Low wall", crenel: "Crenellation", door: "Door", window: "Window", arch: "Arch", slit: "Arrow slit" };

/**
 * @param {Editor} editor
 * @param {Piece} piece
 * @param {number} size
 */
export function pictureOf(editor, { what, ...piece }, size) {
  return url(`/api/plans/pictures/${what}`, { ...piece, size, version: editor.catalog.version });
}

/**
 * What is in hand: its name, and a piece, an address or an icon to show for it.
 * @param {Editor} editor
 * @returns {{ name: string, piece?: Piece, address?: string, art?: ArtName } | null}
 */
export function heldBy(editor) {
  const { catalog, choice: c } = editor;
  const title = (/** @type {Group} */ group, /** @type {string} */ name) => catalog[group].find((set) => set.name === name)?.title ?? name;
  const material = (/** @type {Group} */ group, /** @type {string} */ set) => ({ name: title(group, set), piece: { what: PIECE_OF[group], set } });
  const inWall = (/** @type {string} */ what, /** @type {string} */ kind, name = KIND_TITLES[kind]) =>
    ({ name: `${name}, ${title("walls", c.walls).toLowerCase()}`, piece: { what, set: c.walls, kind } });
  const turned = ["", ", turned right", ", turned round", ", turned left"][c.turns];
  switch (editor.hand()?.tool) {
    case "foundation": return material("footings", c.footing);
    case "room": return inWall("walls", "wall", "Room");
    case "wall": return inWall("walls", c.wallKind);
    case "floor": return material("floors", c.floor);
    case "opening": return inWall("opening", c.opening);
    case "stair": return { name: `${title("stairs", c.stairs)}, rising ${c.rises}`, piece: { what: "stair", set: c.stairs, facing: c.rises } };
    case "roof": return material("roofs", c.roof);
    case "terrace": return inWall("terrace", c.parapet, "Terrace");
    case "chest": return { name: `Chest, facing ${c.facing}`, piece: { what: "chest", facing: c.facing } };
    case "furniture": return {
      name: `${catalog.furniture.find(({ item }) => item === c.item)?.title}, facing ${c.facing}`,
      piece: { what: "furniture", item: c.item, facing: c.facing },
    };
    case "move": return { name: `Move furniture${turned}`, art: "move" };
    case "furnish": return { name: titleOf(c.room), piece: { what: "room", kind: c.room } };
    case "brush": return material(c.paintGroup, c.paint);
    case "library": return { name: `${c.saved?.name}${turned}`, address: `/api/plans/library/${c.saved?.id}/picture` };
    default: return null;
  }
}
