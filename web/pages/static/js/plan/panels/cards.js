// What the catalog offers for each tool.
import { count } from "../../ui/format.js";
import { titleOf } from "./controls.js";
import { KIND_TITLES, PIECE_OF } from "./pictures.js";

/** @import { Choice, Editor, Group } from "../editor.js" */
/** @import { ArtName } from "./art.js" */
/** @import { Piece } from "./pictures.js" */

/**
 * @typedef {object} Card
 * @property {string} label
 * @property {() => unknown} action
 * @property {boolean} [chosen] Left out of one that does something at once.
 * @property {Piece} [piece]
 * @property {ArtName} [art]
 * @property {string} [caption]
 * @property {string} [tip]
 * @property {number} [left] How many there are still to place.
 * @property {boolean} [greyed]
 */

/** @typedef {{ label: string, cards: Card[] }} Row */

const INSIDE_TIP = "A wall is one stud thick, so its inside shows as a frieze along the top.";

/**
 * The catalog's lines, each of one row or several side by side.
 * @param {Editor} editor
 * @returns {Row[][]}
 */
export function linesOf(editor) {
  const c = editor.choice;
  const footings = materials(editor, "footings", "Footing", (footing) => ({ footing }));
  const walls = materials(editor, "walls", "Wall", (walls) => ({ walls }));
  const floors = materials(editor, "floors", "Floor", (floor) => ({ floor }));
  switch (editor.tool) {
    case "foundation": return [[{ ...footings, cards: [wallItIn(editor), ...footings.cards] }], [walls]];
    case "room": return [[walls, insides(editor)], [floors, footings]];
    case "walls": return [[walls], [kinds(editor, "Kinds of wall", "walls", "wallKind", ["wall", "low", ...crenel(editor)]), insides(editor)]];
    case "floors": return [[floors]];
    case "openings": return [[kinds(editor, "Kinds of opening", "opening", "opening", ["door", "window", "arch", "slit"])]];
    case "stairs": return [[materials(editor, "stairs", "Stairs", (stairs) => ({ stairs }))]];
    case "roof": return [[roofs(editor)], c.top === "roof" ? [tops(editor)] : [tops(editor), walls, floors]];
    case "furniture": return [[furniture(editor)], [rooms(editor)]];
    case "brush": return [
      [paints(editor, "walls", "Wall"), faces(editor)],
      [paints(editor, "floors", "Floor"), paints(editor, "roofs", "Roof"), paints(editor, "stairs", "Stairs"), paints(editor, "footings", "Footing")],
    ];
    default: return [];
  }
}

/**
 * @param {Editor} editor
 * @param {Partial<Choice>} choice
 */
function choosing(editor, choice) {
  return {
    chosen: Object.entries(choice).every(([name, value]) => editor.choice[/** @type {keyof Choice} */ (name)] === value),
    action: () => editor.choose(choice),
  };
}

/**
 * @param {Editor} editor
 * @param {Group} group
 * @param {string} label
 * @param {(set: string) => Partial<Choice>} choice
 * @returns {Row}
 */
function materials(editor, group, label, choice) {
  return {
    label: `${label} materials`,
    cards: editor.catalog[group].map(({ name, title }) =>
      ({ label: `${label}: ${title}`, piece: { what: PIECE_OF[group], set: name }, ...choosing(editor, choice(name)) })),
  };
}

/** @param {Editor} editor */
function insides(editor) {
  const { label, cards } = materials(editor, "walls", "Inside", (inner) => ({ inner }));
  const same = { label: "Inside: same as outside", piece: { what: "walls", set: editor.choice.walls }, caption: "Same", ...choosing(editor, { inner: "" }) };
  return { label, cards: [same, ...cards.map((card) => ({ ...card, caption: "Inside", tip: INSIDE_TIP }))] };
}

/** @param {Editor} editor */
function crenel(editor) {
  return editor.hasCrenellations ? ["crenel"] : [];
}

/**
 * @param {Editor} editor
 * @param {string} label
 * @param {string} what
 * @param {"wallKind" | "opening"} field
 * @param {string[]} names
 * @returns {Row}
 */
function kinds(editor, label, what, field, names) {
  const set = editor.choice.walls;
  return { label, cards: names.map((kind) => ({ label: KIND_TITLES[kind], piece: { what, set, kind }, ...choosing(editor, { [field]: kind }) })) };
}

/**
 * @param {Editor} editor
 * @returns {Card}
 */
function wallItIn(editor) {
  const { walls, inner } = editor.choice;
  return {
    label: "Wall it in", caption: "Wall it in", art: "wall_it_in", tip: "Puts walls of the chosen material around the whole foundation.",
    action: () => editor.stroke({ tool: "wall_it_in", storey: 0, set: walls, inside: inner || undefined }),
  };
}

/**
 * @param {Editor} editor
 * @returns {Row}
 */
function roofs(editor) {
  const { label, cards } = materials(editor, "roofs", "Roof", (roof) => ({ top: "roof", roof }));
  return { label, cards: [{
    label: "Auto roof", caption: "Auto roof", art: "auto_roof", tip: "Roofs the whole house anew, in the chosen material.",
    action: () => {
      editor.set({ storey: Math.max(editor.storey, editor.storeys - 1) }); // or the main roof would be hidden
      return editor.stroke({ tool: "auto_roof", set: editor.choice.roof });
    },
  }, ...cards] };
}

/**
 * @param {Editor} editor
 * @returns {Row}
 */
function tops(editor) {
  const { roof, walls } = editor.choice;
  return { label: "Kinds of roof", cards: [
    { label: "Hip roof", piece: { what: "roof", set: roof }, ...choosing(editor, { top: "roof" }) },
    ...["low", ...crenel(editor)].map((parapet) => ({
      label: parapet === "low" ? "Terrace" : "Crenellated terrace", tip: "A flat top to walk on. It counts as a storey.",
      piece: { what: "terrace", set: walls, kind: parapet }, ...choosing(editor, { top: "terrace", parapet }),
    })),
  ] };
}

/**
 * @param {Editor} editor
 * @returns {Row}
 */
function furniture(editor) {
  const { report, store } = editor.draft;
  const needs = new Map(report.furniture.map((need) => [need.item, need]));
  const wares = new Map(store.furniture.map((ware) => [ware.item, ware]));
  const pieces = editor.catalog.furniture.map(({ item, title, w, h }) => {
    const { used, available } = needs.get(item) ?? { used: 0, available: 0 };
    const ware = wares.get(item);
    const sources = [ware?.price && `sold for ${count(ware.price, "coin")}`, ware?.recipe.length && "made from bricks"].filter(Boolean);
    return {
      label: title, piece: { what: "furniture", item }, left: available - used, greyed: sources.length === 0,
      tip: `${w} × ${h}, ${sources.join(" or ") || "not sold or made yet"}. The plan uses ${used}, and the stock has ${available}.`,
      ...choosing(editor, { thing: "furniture", item }),
    };
  });
  return { label: "Pieces of furniture", cards: [
    { label: "Chest", tip: "Every house needs one. It is paid for in bricks.", piece: { what: "chest" }, ...choosing(editor, { thing: "chest" }) },
    { label: "Move furniture", caption: "Move", art: "move", ...choosing(editor, { thing: "move" }) },
    ...pieces.toSorted((a, b) => Number(a.greyed) - Number(b.greyed)),
  ] };
}

/**
 * @param {Editor} editor
 * @returns {Row}
 */
function rooms(editor) {
  return { label: "Furnish room", cards: editor.catalog.rooms.map((room) => {
    const { chosen } = choosing(editor, { thing: "furnish", room });
    return {
      label: `Furnish room: ${titleOf(room)}`, caption: titleOf(room), piece: { what: "room", kind: room }, chosen,
      action: () => editor.choose({ thing: "furnish", room, seed: editor.choice.seed + Number(chosen) }),
    };
  }) };
}

/**
 * @param {Editor} editor
 * @param {Group} group
 * @param {string} label
 */
function paints(editor, group, label) {
  return { ...materials(editor, group, label, (paint) => ({ paintGroup: group, paint })), label: `${label} paints` };
}

/**
 * @param {Editor} editor
 * @returns {Row}
 */
function faces(editor) {
  const greyed = editor.choice.paintGroup !== "walls";
  return { label: "Faces of a wall", cards: [
    { label: "Both faces", caption: "Both", art: "both", greyed, ...choosing(editor, { face: "" }) },
    { label: "Outside face", caption: "Outside", art: "outside", greyed, ...choosing(editor, { face: "outside" }) },
    { label: "Inside face", caption: "Inside", art: "inside", tip: INSIDE_TIP, greyed, ...choosing(editor, { face: "inside" }) },
  ] };
}
