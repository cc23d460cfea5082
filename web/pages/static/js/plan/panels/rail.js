// The tool rail.
import { h } from "../../ui/dom.js";
import { art } from "./art.js";
import { control, placeTabStop, walkable } from "./controls.js";
import { TOOLS } from "./tools.js";

/** @param {import("../editor.js").Editor} editor */
export function toolRail(editor) {
  const buttons = TOOLS.map(({ tool, label, key, tip }) =>
    control({ label, tip, keys: key }, () => editor.set({ tool }), art(tool), h("kbd", {}, key)));
  const rail = walkable(h("div", { class: "build-panel build-rail", role: "toolbar", "aria-label": "Tools", "aria-orientation": "vertical" }, buttons));
  editor.watch(() => {
    buttons.forEach((button, i) => (button.ariaPressed = String(TOOLS[i].tool === editor.tool)));
    placeTabStop(rail);
  });
  return rail;
}
