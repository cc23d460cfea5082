// The panels along the bottom: the storeys, the views, the piece in hand and the catalog.
import { fill, h, setText, showEach } from "../../ui/dom.js";
import { iconOf } from "../../ui/icons.js";
import { art, LINES } from "./art.js";
import { catalog } from "./catalog.js";
import { control, placeTabStop, setDead, walkable } from "./controls.js";
import { image } from "./image.js";
import { heldBy, pictureOf } from "./pictures.js";
import { hintsOf } from "./tools.js";

/** @import { Editor, Walls } from "../editor.js" */

const HELD_SIZE = 256;

/** @type {{ walls: Walls, label: string, picture: import("./art.js").ArtName }[]} */
const VIEWS = [
  { walls: "down", label: "Walls down", picture: "down" },
  { walls: "cutaway", label: "Cutaway", picture: "cutaway" },
  { walls: "up", label: "Walls up", picture: "up" },
  { walls: "roof", label: "Roof view", picture: "whole" },
];

/**
 * @param {Editor} editor
 * @param {AbortSignal} signal
 */
export function dock(editor, signal) {
  return h("div", { class: "build-dock" }, storeys(editor), views(editor), hand(editor),
    h("div", { class: "build-shelf" }, hint(editor), catalog(editor, signal)));
}

/** @param {Editor} editor */
function storeys(editor) {
  const up = control({ label: "Storey up", keys: "Page Up" }, () => editor.set({ storey: editor.storey + 1 }), iconOf(LINES.up));
  const down = control({ label: "Storey down", keys: "Page Down" }, () => editor.set({ storey: editor.storey - 1 }), iconOf(LINES.down));
  const [current, total] = [h("strong"), h("small")];
  editor.watch(() => {
    setText(current, String(editor.storey + 1));
    setText(total, editor.storey > 0 && editor.storey >= editor.storeys ? " new" : ` of ${Math.max(editor.storeys, 1)}`);
    setDead(up, editor.storey >= editor.topStorey);
    setDead(down, editor.storey === 0);
  });
  return h("div", { class: "build-panel build-storeys", role: "group", "aria-label": "Storeys" },
    up, h("output", { "aria-label": "Storey", "data-tip": "" }, current, total), down);
}

/** @param {Editor} editor */
function views(editor) {
  const buttons = VIEWS.map(({ walls, label, picture }) => control({ label, keys: "Tab" }, () => editor.set({ walls }), art(picture)));
  const group = walkable(h("div", { class: "build-panel build-views", role: "toolbar", "aria-label": "Views", "aria-orientation": "vertical" }, buttons));
  editor.watch(() => {
    buttons.forEach((button, i) => (button.ariaPressed = String(VIEWS[i].walls === editor.walls)));
    placeTabStop(group);
  });
  return group;
}

/** @param {Editor} editor */
function hand(editor) {
  const picture = h("div", { class: "build-picture", role: "img", "data-tip": "" });
  const turns = [
    control({ label: "Turn left", keys: "," }, () => editor.turn(-1), iconOf(LINES.turnLeft)),
    control({ label: "Turn right", keys: "R" }, () => editor.turn(1), iconOf(LINES.turnRight)),
  ];
  const element = h("div", { class: "build-panel build-hand", role: "group", "aria-label": "In hand" }, picture, turns);
  let shown = "";
  editor.watch(() => {
    const held = heldBy(editor);
    element.hidden = !held;
    if (!held) return;
    turns.forEach((button) => setDead(button, !editor.canTurn));
    picture.ariaLabel = held.name;
    const quarters = editor.hand()?.turns;
    picture.dataset.turned = quarters ? `${quarters * 90}°` : "";
    const address = held.piece ? pictureOf(editor, held.piece, HELD_SIZE) : (held.address ?? "");
    if (address !== shown || !picture.firstChild) fill(picture, held.art ? art(held.art) : image(address));
    shown = address;
  });
  return element;
}

/** @param {Editor} editor */
function hint(editor) {
  const line = h("p", { class: "build-hint" });
  editor.watch(() => showEach(line, hintsOf(editor), (text) =>
    h("span", {}, text.split(/\[(.+?)\]/).map((part, i) => (i % 2 ? h("kbd", {}, part) : part)))));
  return line;
}
