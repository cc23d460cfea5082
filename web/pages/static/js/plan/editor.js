// What the editor's panels and its 3D view share: the tool, what is in hand, the storey and the view.
import { ApiError, isAbort } from "../api.js";

/** @import { Draft } from "./draft.js" */
/** @import { PlanSocket } from "./socket.js" */

/**
 * @typedef {"foundation" | "room" | "walls" | "floors" | "openings" | "stairs" | "roof" | "furniture"
 *   | "brush" | "eyedropper" | "sledgehammer" | "library" | "excerpt"} Tool
 * @typedef {"down" | "cutaway" | "up" | "roof"} Walls
 * @typedef {{ x: number, y: number }} Tile
 * @typedef {{ code: string, text: string, storey: number, x: number, y: number }} Issue
 * @typedef {{ tool: string } & Record<string, any>} Hand A stroke without its place.
 * @typedef {{ name: string, title: string, crenellated?: boolean }} Material
 * @typedef {{ name: string, title: string, footing: string, walls: string, inner: string, floor: string, stairs: string, roof: string }} Style
 * @typedef {"footings" | "walls" | "floors" | "stairs" | "roofs"} Group
 */

/**
 * @typedef {Record<Group, Material[]> & {
 *   version: string, tile_size: number, storey_height: number, floor_height: number, wall_offset: number,
 *   furniture: { item: string, title: string, lot: number, w: number, h: number }[], rooms: string[], styles: Style[],
 * }} Catalog
 */

/**
 * The cards that are chosen. Each tool finds its own as it left them.
 * @typedef {object} Choice
 * @property {string} footing
 * @property {string} walls
 * @property {string} inner Empty for the same as `walls`.
 * @property {string} wallKind
 * @property {string} floor
 * @property {string} opening
 * @property {string} stairs
 * @property {string} rises
 * @property {"roof" | "terrace"} top
 * @property {string} roof
 * @property {string} parapet
 * @property {"chest" | "furniture" | "move" | "furnish"} thing
 * @property {string} item
 * @property {string} facing
 * @property {string} room
 * @property {number} seed Of a room's furnishing.
 * @property {Group} paintGroup
 * @property {string} paint
 * @property {"" | "inside" | "outside"} face Empty for both.
 * @property {{ id: string, name: string, plan: object } | null} saved The library's plan that is in hand.
 * @property {number} turns Of that plan, or of furniture that is being moved.
 */

/** @typedef {Pick<Editor, "tool" | "storey" | "storeys" | "walls" | "standing" | "focus" | "keys">} State */

const COMPASS = ["north", "east", "south", "west"];
/** What a group's paint is for. Walls are in several layers. */
const PAINTED = { footings: "footing", floors: "floor", stairs: "stair", roofs: "roof", walls: undefined };

/** Dispatches "change", "note" with {text, tone}, "excerpt" with {from, to}, and "close" when it wants to be left. */
export class Editor extends EventTarget {
  /** @type {Tool | null} */
  tool = null;
  storey = 0;
  /** How many the plan has. */
  storeys = 0;
  /** @type {Walls} */
  walls = "cutaway";
  /** Whether what stands now is shown instead of the plan. */
  standing = false;
  /** @type {Issue | null} */
  focus = null;
  /** @type {"aiming" | "dragging" | null} What the keyboard's cursor is doing, if it is on the lot. */
  keys = null;
  /**
   * Applies a whole stroke, such as "Wall it in". The stage assigns it.
   * @type {(stroke: Hand) => Promise<unknown>}
   */
  stroke = async () => {};
  /**
   * Makes an edit, such as an undo, once the strokes under way have reached the draft. The stage assigns it.
   * @type {(edit: import("./draft_edits.js").Edit) => Promise<unknown>}
   */
  edit = async () => {};

  /** Saves the draft, with the strokes that are under way. */
  save() {
    return this.attempt(() => this.draft.save().then(() => this.note("Draft saved.", "good")));
  }

  /** @param {{ draft: Draft, socket: PlanSocket, catalog: Catalog }} parts */
  constructor({ draft, socket, catalog }) {
    super();
    this.draft = draft;
    this.socket = socket;
    this.catalog = catalog;
    this.choice = firstChoice(catalog, draft.house.style);
  }

  /** The highest storey that can be chosen: one above the plan's top, where the next one is begun. */
  get topStorey() {
    return Math.min(Math.max(this.storeys, this.storey), this.draft.house.limits.storeys - 1);
  }

  /** @param {Partial<State>} state */
  set(state) {
    if (Object.entries(state).every(([name, value]) => this[/** @type {keyof State} */ (name)] === value)) return;
    if (state.tool !== undefined && state.tool !== this.tool) this.choice = { ...this.choice, turns: 0 };
    Object.assign(this, state);
    this.dispatchEvent(new Event("change"));
  }

  /**
   * @param {Partial<Choice>} cards
   * @param {Tool | null} [tool]
   */
  choose(cards, tool = this.tool) {
    this.tool = tool;
    this.choice = { ...this.choice, ...cards };
    if (!this.hasCrenellations) {
      if (this.choice.wallKind === "crenel") this.choice.wallKind = "wall";
      this.choice.parapet = "low";
    }
    this.dispatchEvent(new Event("change"));
  }

  get hasCrenellations() {
    return this.catalog.walls.some((set) => set.name === this.choice.walls && set.crenellated);
  }

  /** @returns {Hand | null} */
  hand() {
    const c = this.choice;
    const walls = { set: c.walls, inside: c.inner || undefined };
    switch (this.tool) {
      case "foundation": return { tool: "foundation", set: c.footing };
      case "room": return { tool: "room", ...walls, floor: c.floor, footing: c.footing };
      case "walls": return { tool: "wall", ...walls, kind: c.wallKind };
      case "floors": return { tool: "floor", set: c.floor };
      case "openings": return { tool: "opening", kind: c.opening };
      case "stairs": return { tool: "stair", set: c.stairs, facing: c.rises };
      case "roof": return c.top === "roof" ? { tool: "roof", set: c.roof } : { tool: "terrace", set: c.walls, kind: c.parapet, floor: c.floor };
      case "furniture": return {
        chest: { tool: "chest", facing: c.facing },
        furniture: { tool: "furniture", item: c.item, facing: c.facing },
        move: { tool: "move", turns: c.turns },
        furnish: { tool: "furnish", room: c.room, seed: c.seed },
      }[c.thing];
      case "brush": return { tool: "brush", set: c.paint, layer: PAINTED[c.paintGroup], face: (c.paintGroup === "walls" && c.face) || undefined };
      case "sledgehammer": return { tool: "sledgehammer" };
      case "library": return c.saved && { tool: "library", plan: c.saved.plan, turns: c.turns };
      default: return null;
    }
  }

  /**
   * Takes up the tool and the cards that an eyedropper found.
   * @param {Hand} stroke
   */
  take({ tool, set, inside = "", kind, item, facing }) {
    switch (tool) {
      case "foundation": return this.choose({ footing: set }, "foundation");
      case "wall": return this.choose({ walls: set, inner: inside, wallKind: kind }, "walls");
      case "floor": return this.choose({ floor: set }, "floors");
      case "opening": return this.choose({ opening: kind, walls: set, inner: inside }, "openings");
      case "stair": return this.choose({ stairs: set, rises: facing }, "stairs");
      case "roof": return this.choose({ top: "roof", roof: set }, "roof");
      case "chest": return this.choose({ thing: "chest", facing }, "furniture");
      case "furniture": return this.choose({ thing: "furniture", item, facing }, "furniture");
    }
  }

  get worksOnRoofs() {
    return this.tool === "roof" || this.hand()?.layer === "roof";
  }

  get canTurn() {
    const hand = this.hand();
    return hand !== null && ("facing" in hand || "turns" in hand);
  }

  /** @param {number} quarters Clockwise. */
  turn(quarters) {
    if (!this.canTurn) return;
    const c = this.choice;
    const add = (/** @type {number} */ turns) => (turns + quarters) & 3;
    if (this.tool === "stairs") this.choose({ rises: COMPASS[add(COMPASS.indexOf(c.rises))] });
    else if (this.hand()?.facing) this.choose({ facing: COMPASS[add(COMPASS.indexOf(c.facing))] });
    else this.choose({ turns: add(c.turns) });
  }

  /**
   * Shows a line under the top bar for a few seconds.
   * @param {string} text
   * @param {string} [tone] "good" or "bad".
   */
  note(text, tone) {
    this.dispatchEvent(new CustomEvent("note", { detail: { text, tone } }));
  }

  /**
   * Does something after the strokes under way, without holding up later ones, and notes why the server refused it.
   * It is not done if the page has been left by then.
   * @param {() => unknown} action
   */
  async attempt(action) {
    try {
      await this.draft.edits.inTurn();
      await action();
    } catch (error) {
      if (error instanceof ApiError) this.note(error.message, "bad");
      else if (!isAbort(error)) throw error;
    }
  }

  /**
   * Calls a function now, and whenever the editor or its draft has changed.
   * @param {() => void} update
   */
  watch(update) {
    this.addEventListener("change", update);
    this.draft.addEventListener("change", update);
    update();
  }

  /**
   * Offers to keep an area in the library.
   * @param {Tile} from
   * @param {Tile} to
   */
  excerpt(from, to) {
    this.dispatchEvent(new CustomEvent("excerpt", { detail: { from, to } }));
  }

  /** Leaves the innermost of an open list, the tool and the editor. */
  leave() {
    if (!this.dispatchEvent(new Event("leave", { cancelable: true }))) return;
    if (this.tool || this.focus) this.set({ tool: null, focus: null });
    else this.dispatchEvent(new Event("close"));
  }
}

/**
 * The cards that build more of a style.
 * @param {Catalog} catalog
 * @param {string} styleName
 */
export function cardsOfStyle(catalog, styleName) {
  const style = catalog.styles.find(({ name }) => name === styleName);
  const among = (/** @type {Group} */ group, wanted = "") => (catalog[group].find(({ name }) => name === wanted) ?? catalog[group][0])?.name ?? "";
  return {
    footing: among("footings", style?.footing), walls: among("walls", style?.walls), inner: "",
    floor: among("floors", style?.floor), stairs: among("stairs", style?.stairs), roof: among("roofs", style?.roof),
  };
}

/**
 * @param {Catalog} catalog
 * @param {string} styleName
 * @returns {Choice}
 */
function firstChoice(catalog, styleName) {
  const cards = cardsOfStyle(catalog, styleName);
  return {
    ...cards, wallKind: "wall", opening: "door", rises: "north", top: "roof", parapet: "low",
    thing: "chest", item: "", facing: "south", room: "", seed: 0,
    paintGroup: "walls", paint: cards.walls, face: "", saved: null, turns: 0,
  };
}
