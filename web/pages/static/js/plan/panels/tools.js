// The tools as people are told of them.

/** @import { Editor, Tool } from "../editor.js" */

/** @type {{ tool: Exclude<Tool, "library" | "excerpt">, label: string, key: string, tip: string }[]} */
export const TOOLS = [
  { tool: "foundation", label: "Foundation", key: "1", tip: "Drag out the ground that the house stands on, cut its corners, then wall it in." },
  { tool: "room", label: "Room", key: "2", tip: "Drag a rectangle for walls, floor and foundation at once. The quickest start." },
  { tool: "walls", label: "Walls", key: "3", tip: "Drag along the grid for a straight wall, or across it for a diagonal one." },
  { tool: "floors", label: "Floors", key: "4", tip: "Click or drag tiles. Upstairs, a floor may jut out as a balcony." },
  { tool: "openings", label: "Openings", key: "5", tip: "Click a wall for a door, a window, an arch or a slit. A house needs a door." },
  { tool: "stairs", label: "Stairs", key: "6", tip: "Click where the bottom step goes. The storey above needs a floor to land on." },
  { tool: "roof", label: "Roof", key: "7", tip: "Roof the whole house in one click, or drag roofs and terraces by hand." },
  { tool: "furniture", label: "Furniture", key: "8", tip: "Place the chest, which every house needs, and furniture by the piece or by the room." },
  { tool: "brush", label: "Material brush", key: "B", tip: "Click or drag to give walls, floors, stairs and roofs another material." },
  { tool: "eyedropper", label: "Eyedropper", key: "E", tip: "Click anything to build more of it." },
  { tool: "sledgehammer", label: "Sledgehammer", key: "K", tip: "Click anything to remove it, or drag over an area." },
];

/**
 * By a stroke's tool. Keys are in brackets.
 * @type {Record<string, string[]>}
 */
const HINTS = {
  none: ["[1]–[8] choose a tool", "[Tab] changes the view", "[Space] shows what stands", "[W][A][S][D] build by keyboard", "[F6] to the panels and back"],
  empty: ["[2] draws a first room", "Or take a template from the top bar", "[W][A][S][D] build by keyboard", "[F6] to the panels and back"],
  foundation: ["Drag to add", "[Ctrl] cuts out", "[Shift] click a corner to cut it"],
  room: ["Drag a rectangle", "[Ctrl] removes", "[Shift] click redoes a room in these materials"],
  wall: ["Drag along the grid, or at 45°", "[Ctrl] removes", "[Shift] the whole run or room"],
  floor: ["Click or drag", "[Ctrl] removes", "[Shift] fills the room"],
  opening: ["Click a wall", "[Ctrl] walls it up", "[Shift] the whole run", "Right click a door to make it the front door"],
  stair: ["Click the bottom step", "[R] turns", "[Ctrl] removes"],
  roof: ["Drag a roof", "[Ctrl] removes", "[Shift] covers the room"],
  terrace: ["Drag a terrace on top of this storey", "[Ctrl] removes", "[Shift] covers the room"],
  chest: ["Click to place the chest", "[R] turns", "Every house needs one"],
  furniture: ["Click to place", "[R] turns", "[Ctrl] removes", "The count is what you have left"],
  move: ["Drag a piece to move it", "[R] turns", "[Ctrl] removes"],
  furnish: ["Click a room to furnish it", "[Ctrl] empties it", "Click the card again for another layout"],
  brush: ["Click or drag to repaint", "[Shift] the whole room"],
  eyedropper: ["Click a piece to take up its tool and material"],
  sledgehammer: ["Click to remove", "Drag clears an area", "[Shift] the whole run or room"],
  library: ["Click to put it down", "[R] turns", "[Shift] replaces the whole draft"],
  excerpt: ["Drag over the area to save", "[Esc] cancels"],
};

const KEY_HINTS = {
  aiming: ["[W][A][S][D] move", "[Enter] clicks", "[Q] starts a drag", "[Delete] removes", "[Shift]+[Enter] the whole run or room"],
  dragging: ["[W][A][S][D] drag", "[Enter] lets go", "[Delete] removes", "[Esc] cancels"],
};

/** @param {Editor} editor */
export function hintsOf(editor) {
  if (editor.standing) return ["This is what stands now"];
  if (editor.tool === "stairs" && editor.storey >= editor.storeys - 1) {
    return ["Stairs lead up to a floor", editor.storey > 0 ? "[Page Down] to place them on the storey below" : "[Page Up], and draw the room above first"];
  }
  if (editor.keys && editor.tool) {
    return [...KEY_HINTS[editor.keys], ...(editor.canTurn ? ["[R] turns"] : []), ...(editor.tool === "openings" ? ["[F] front door"] : [])];
  }
  if (!editor.tool && editor.draft.report.pieces === 0) return HINTS.empty;
  return HINTS[editor.hand()?.tool ?? editor.tool ?? "none"] ?? HINTS.none;
}
