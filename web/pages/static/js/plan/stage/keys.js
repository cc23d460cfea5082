// The editor's keys. They work wherever the focus is, unless they mean something there.

/** @import { Action } from "../../view/controls.js" */
/** @typedef {"click" | "remove" | "drag" | "frontDoor"} KeyAction */

/**
 * @typedef {object} Commands
 * @property {(tool: any) => void} choose
 * @property {(quarters: number) => void} turn
 * @property {(by: number) => void} climb
 * @property {(by: number) => void} cycleView
 * @property {(held: boolean) => void} showStanding
 * @property {(action: Action) => void} camera
 * @property {(right: number, ahead: number) => void} step
 * @property {(action: KeyAction) => void} act
 * @property {() => void} toggleRoofs
 * @property {() => void} undo
 * @property {() => void} redo
 * @property {() => void} save
 * @property {() => void} escape
 */

export const KEYS_HELP = "1 to 8, B, E and K choose a tool. W, A, S and D move a cursor on the lot: Enter clicks there, Delete removes, "
  + "Q starts a drag that either of them ends, and F makes a door the front door. Arrow keys slide, Shift and arrow keys turn, plus and minus zoom, "
  + "and Home shows the whole lot. Tab changes the view, and F6 goes to the panels and back.";

const BY_DIGIT = ["foundation", "room", "walls", "floors", "openings", "stairs", "roof", "furniture"];
/** @type {Record<string, string>} */
const BY_LETTER = { b: "brush", e: "eyedropper", k: "sledgehammer" };
/** @type {Record<string, number>} */
const TURNS = { "r": 1, ".": 1, ",": -1 };
/** @type {Record<string, number>} */
const CLIMBS = { "PageUp": 1, "]": 1, "PageDown": -1, "[": -1 };
/** @type {Record<string, [Action, Action?]>} alone, and with Shift */
const CAMERA = {
  "ArrowLeft": ["panLeft", "orbitLeft"], "ArrowRight": ["panRight", "orbitRight"],
  "ArrowUp": ["panAhead", "orbitUp"], "ArrowDown": ["panBack", "orbitDown"],
  "+": ["zoomIn"], "=": ["zoomIn"], "-": ["zoomOut"], "Home": ["frame"],
};
/** @type {Record<string, [number, number]>} to the right, and ahead */
const STEPS = { w: [0, 1], a: [-1, 0], s: [0, -1], d: [1, 0] };
/** @type {Record<string, KeyAction>} */
const ACTIONS = { enter: "click", delete: "remove", backspace: "remove", q: "drag", f: "frontDoor" };
const FIELDS = "input, textarea, select, [contenteditable]";

/**
 * @param {HTMLElement} canvas
 * @param {AbortSignal} signal
 * @param {Commands} commands
 */
export function listenForKeys(canvas, signal, commands) {
  const isOnLot = () => document.activeElement === canvas || !document.activeElement?.matches("a, button, summary, [tabindex]:not(main)");
  /** @param {KeyboardEvent} event */
  const actionFor = ({ key, repeat }) => {
    const action = ACTIONS[key.toLowerCase()];
    return action && isOnLot() ? () => repeat || commands.act(action) : undefined;
  };
  /** @param {KeyboardEvent} event */
  const commandFor = (event) => {
    const { key, code, shiftKey, repeat } = event;
    const letter = key.toLowerCase(), digit = /^Digit\d$/.test(code) && !(key in CLIMBS || key in CAMERA) ? code.at(-1) : key;
    const tool = BY_LETTER[letter] ?? BY_DIGIT[Number(digit) - 1];
    if (tool) return () => commands.choose(tool);
    if (letter in TURNS) return () => commands.turn(TURNS[letter]);
    if (key in CLIMBS) return () => commands.climb(CLIMBS[key]);
    if (key in CAMERA) return () => commands.camera(CAMERA[key][Number(shiftKey)] ?? CAMERA[key][0]);
    if (letter in STEPS) return () => commands.step(...STEPS[letter]);
    if (letter === "h") return commands.toggleRoofs;
    if (key === "Escape") return () => repeat || commands.escape();
    if (key === "Tab" && isOnLot()) return () => commands.cycleView(shiftKey ? -1 : 1);
    if (key === " " && isOnLot()) return () => commands.showStanding(true);
    return actionFor(event);
  };
  /** @param {KeyboardEvent} event */
  const shortcutFor = (event) => ({
    z: event.shiftKey ? commands.redo : commands.undo, y: commands.redo, s: commands.save, enter: actionFor(event),
  })[event.key.toLowerCase()];

  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || isTyping()) return;
    const isPlain = event.getModifierState("AltGraph") || !(event.ctrlKey || event.metaKey);
    const isBrowsers = event.altKey && !event.getModifierState("AltGraph") && !(event.key in CLIMBS);
    const command = isBrowsers ? undefined : isPlain ? commandFor(event) : shortcutFor(event);
    if (!command) return;
    event.preventDefault();
    command();
  }, { signal });
  addEventListener("keyup", ({ key }) => key === " " && commands.showStanding(false), { signal });
  addEventListener("blur", () => commands.showStanding(false), { signal });
}

function isTyping() {
  return Boolean(document.activeElement?.matches(FIELDS) || document.querySelector("dialog[open]"));
}
