// Turns where the pointer went down and where it is into a stroke of what is in hand.
import { clamp } from "../../view/space.js";
import { cornerOf, rectangle, tileOf } from "./lot.js";

/** @import { Line } from "../drawing.js" */
/** @import { Aim, Target } from "./aim.js" */
/** @import { Lot, Spot } from "./lot.js" */

/**
 * @typedef {object} Gesture
 * @property {any} hand
 * @property {Aim} start where the button went down, or where the pointer is if it has not
 * @property {Aim | null} end null until it is a drag
 * @property {boolean} remove
 * @property {boolean} whole
 * @property {{item: string, w: number, h: number}[]} furniture the catalog's
 */

/**
 * @typedef {object} Aimed
 * @property {any} stroke
 * @property {number} height at which its footprint is drawn
 * @property {Line[]} guide what the pointer has marked out, to show until the server answers
 * @property {Spot} [corner] of the grid, from which a drag would start
 */

/** Further off the lot than this many tiles, the pointer is not trying to build. */
const MARGIN = 2;
/** With Shift, a wall this many tiles away is meant, so that a room's walls can be painted from its floor. */
const ROOM_REACH = 4;

/** @type {Record<string, (gesture: Gesture) => Aimed | null>} */
const GESTURES = {
  foundation, wall, opening, move,
  room: area, floor: area, excerpt: area,
  roof: onTop, terrace: onTop,
  stair: placed, furniture: placed, chest: placed, library: libraryPlan,
  furnish: (gesture) => area({ ...gesture, end: null }),
  eyedropper: (gesture) => onPiece({ ...gesture, end: null, remove: false, whole: false }),
  brush, sledgehammer,
};

/** @param {Gesture} gesture */
export function strokeOf(gesture) {
  // Shift means all of what was first pointed at, however far the drag has gone.
  return GESTURES[gesture.hand.tool]?.(gesture.whole && !followsPointer(gesture) ? { ...gesture, end: null } : gesture) ?? null;
}

/** @param {Gesture} gesture */
function followsPointer({ hand, remove }) {
  return hand.tool === "library" || (!remove && ["stair", "furniture", "chest", "move"].includes(hand.tool));
}

/**
 * @param {Gesture} gesture
 * @param {{from: Spot, to?: Spot} & Record<string, unknown>} place
 * @param {Line[]} guide
 * @returns {Aimed}
 */
function aimed({ hand, start, remove, whole }, place, guide = rectangle(place.from, place.to ?? place.from)) {
  const stroke = { ...hand, storey: start.storey, remove, whole, ...place };
  return { stroke, guide, height: start.lot.floor(stroke.storey) };
}

/**
 * @param {Lot} lot
 * @param {Spot} tile
 * @param {number} w of what has to fit
 * @param {number} h
 */
function within(lot, { x, y }, w = 1, h = 1) {
  return { x: clamp(x, 0, Math.max(lot.w - w, 0)), y: clamp(y, 0, Math.max(lot.h - h, 0)) };
}

/**
 * A tile, or the rectangle of them that is dragged out. A drag stops at the lot's edge.
 * @param {Gesture} gesture
 * @param {Target | null} first
 */
function area(gesture, first = gesture.start.floor()) {
  const { lot } = gesture.start;
  if (!first || !lot.has(first.spot, MARGIN)) return null;
  const { storey } = first, from = tileOf(first.spot), last = gesture.end?.at(first.height);
  return aimed(gesture, last ? { storey, from: within(lot, from), to: within(lot, tileOf(last)) } : { storey, from });
}

/** @param {Gesture} gesture */
function foundation(gesture) {
  const ground = gesture.start.floor(0);
  if (!ground) return null;
  // A corner is as well aimed at from just outside it.
  const away = (/** @type {Spot} */ { x, y }) => Math.max(Math.abs(x + 0.5 - ground.spot.x), Math.abs(y + 0.5 - ground.spot.y));
  /** @type {Spot[]} */
  const near = gesture.whole ? (gesture.start.plan.foundation ?? []).filter((/** @type {Spot} */ tile) => away(tile) < 0.9) : [];
  return area(gesture, { ...ground, storey: 0, spot: near.sort((a, b) => away(a) - away(b))[0] ?? ground.spot });
}

/**
 * Roofs and terraces are drawn on top of the storey's walls.
 * @param {Gesture} gesture
 */
function onTop(gesture) {
  const { start } = gesture, piece = gesture.remove ? start.piece() : null;
  const result = area(gesture, piece?.layer === "roof" ? piece : start.floor(start.storey + 1));
  return result && { ...result, height: start.lot.floor(result.stroke.storey + 1) };
}

/** @param {Gesture} gesture */
function wall(gesture) {
  const { start, end, remove, whole } = gesture, { lot } = start;
  const first = start.wall(remove && !whole ? 0.5 : 0.15) ?? start.floor();
  if (!first || !lot.has(first.spot, MARGIN)) return null;
  const corner = (/** @type {Spot} */ spot) => within(lot, cornerOf(spot), 0, 0);
  const from = corner(first.spot), last = end && (end.wall(0) ?? end.floor()), to = last ? corner(last.spot) : from;
  if (to.x !== from.x || to.y !== from.y) return { ...aimed(gesture, { storey: first.storey, from, to }, [[from.x, from.y, to.x, to.y]]), corner: from };
  if (first.wall && !first.side) {
    const [x1, y1, x2, y2] = first.wall.line;
    return aimed({ ...gesture, whole: false }, { storey: first.storey, from: { x: x1, y: y1 }, to: { x: x2, y: y2 } }, [first.wall.line]);
  }
  if (whole && !first.wall) return area(gesture, first);
  return { ...run({ ...gesture, end: null }, first.wall ? first : nearestSide(first)), corner: from };
}

/**
 * @param {Target} floor
 * @returns {Target}
 */
function nearestSide(floor) {
  const x = floor.spot.x - floor.tile.x - 0.5, y = floor.spot.y - floor.tile.y - 0.5;
  return { ...floor, side: Math.abs(x) > Math.abs(y) ? (x < 0 ? "west" : "east") : y < 0 ? "north" : "south" };
}

/**
 * A side of a tile, and of the tiles that the drag passes along it.
 * @param {Gesture} gesture
 * @param {Target} first
 */
function run(gesture, { storey, tile: from, side, height }) {
  const spot = gesture.end?.wall(0)?.spot ?? gesture.end?.at(height), last = spot ? within(gesture.start.lot, tileOf(spot)) : from;
  const to = side === "north" || side === "south" ? { x: last.x, y: from.y } : { x: from.x, y: last.y };
  return aimed(gesture, { storey, from, to, side }, [rectangle(from, to)[["north", "east", "south", "west"].indexOf(side ?? "")]]);
}

/** @param {Gesture} gesture */
function opening(gesture) {
  const first = gesture.start.wall(0.6, { outlines: gesture.remove });
  if (!first) return area({ ...gesture, end: gesture.remove ? gesture.end : null });
  return first.side ? run(gesture, first) : aimed(gesture, { storey: first.storey, from: first.tile });
}

/** @param {Target | null} target */
function isGround(target) {
  return target?.layer === "floor" || target?.layer === "footing";
}

/** @param {Gesture} gesture */
function onPiece(gesture) {
  const first = gesture.start.piece();
  if (!first) return area(gesture);
  if (first.side) return run(gesture, first);
  // The layer is named, or the server would take what stands on that tile, or a hidden roof over it.
  const { storey, tile: from, layer } = first;
  const result = isGround(first) ? area(gesture, first) : aimed(gesture, { storey, from });
  return result && { ...result, stroke: { ...result.stroke, layer } };
}

/**
 * A paint goes only on its own kind of piece, through whatever else is in the way.
 * @param {Gesture} gesture
 */
function brush(gesture) {
  const { hand: { layer }, start, whole } = gesture;
  if (!layer) {
    const first = start.wall(whole ? ROOM_REACH : 0.6);
    return first && (first.side ? run(gesture, first) : aimed(gesture, { storey: first.storey, from: first.tile, layer: first.layer }));
  }
  if (start.piece()?.layer === layer) return onPiece(gesture);
  if (layer === "roof") return onTop(gesture);
  return layer === "footing" ? foundation({ ...gesture, whole: false }) : area(gesture);
}

/** @param {Gesture} gesture */
function sledgehammer(gesture) {
  const first = gesture.start.piece(), dragged = gesture.end && area(gesture, first ?? undefined);
  const isArea = dragged && (dragged.stroke.from.x !== dragged.stroke.to?.x || dragged.stroke.from.y !== dragged.stroke.to?.y);
  if (isArea && (gesture.remove || !first?.side)) return dragged;
  const result = onPiece({ ...gesture, remove: false });
  // Shift on the ground clears the room of everything.
  if (result && gesture.whole && isGround(first)) delete result.stroke.layer;
  return result;
}

/**
 * What is taken away is pointed at by its bricks, which may stand well above its tile.
 * @param {Gesture} gesture
 * @param {string[]} layers
 */
function removed(gesture, layers) {
  const first = gesture.start.piece();
  if (gesture.end || !first || !layers.includes(first.layer ?? "")) return area(gesture);
  return aimed(gesture, { storey: first.storey, from: first.tile });
}

/**
 * A piece that hangs on the pointer by its middle, until the button is let go.
 * @param {Gesture} gesture
 */
function placed(gesture) {
  const { hand } = gesture;
  if (gesture.remove && hand.tool === "stair") return removed(gesture, ["stair"]);
  if (gesture.remove) return move({ ...gesture, hand: { tool: "move" } });
  const { w, h } = gesture.furniture.find(({ item }) => hand.tool === "furniture" && item === hand.item) ?? { w: 1, h: 1 };
  const isSideways = ["east", "west"].includes(hand.facing) !== Boolean(hand.turns % 2);
  return hanging(gesture, gesture.start.storey, isSideways ? h : w, isSideways ? w : h);
}

/** @param {Gesture} gesture */
function libraryPlan(gesture) {
  const { plan, turns } = gesture.hand;
  /** @param {"x" | "y"} axis */
  const span = (axis) => {
    const all = (plan.foundation ?? []).map((/** @type {Spot} */ tile) => tile[axis]);
    return all.length ? Math.max(...all) - Math.min(...all) + 1 : 1;
  };
  return hanging(gesture, 0, span(turns % 2 ? "y" : "x"), span(turns % 2 ? "x" : "y"));
}

/**
 * @param {Gesture} gesture
 * @param {number} storey
 * @param {number} w
 * @param {number} h
 */
function hanging(gesture, storey, w, h) {
  const aim = gesture.end ?? gesture.start, spot = aim.floor(storey)?.spot;
  if (!spot || !aim.lot.has(spot, MARGIN)) return null;
  const from = within(aim.lot, cornerOf({ x: spot.x - w / 2, y: spot.y - h / 2 }), w, h);
  return aimed(gesture, { storey, from }, rectangle(from, { x: from.x + w - 1, y: from.y + h - 1 }));
}

/** @param {Gesture} gesture */
function move(gesture) {
  const layers = ["furniture", "chest"];
  if (gesture.remove) return removed(gesture, layers);
  const first = gesture.start.piece();
  if (!first || !layers.includes(first.layer ?? "")) return null;
  const { storey, tile: from, spot } = first, last = gesture.end?.at(first.height) ?? spot;
  const to = within(gesture.start.lot, cornerOf({ x: from.x + last.x - spot.x, y: from.y + last.y - spot.y }));
  return aimed(gesture, { storey, from, to }, rectangle(to, to));
}
