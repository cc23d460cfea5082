// The lot in the plan editor: the 3D view, and all that the pointer and the keys do in it.
import { h } from "../ui/dom.js";
import { View } from "../view/view.js";
import { Cursor } from "./stage/cursor.js";
import { Framing } from "./stage/framing.js";
import { KeyCursor } from "./stage/key_cursor.js";
import { KEYS_HELP, listenForKeys } from "./stage/keys.js";
import { Lot } from "./stage/lot.js";
import { showNeighbours } from "./stage/neighbours.js";
import { Overlays } from "./stage/overlays.js";
import { Signs } from "./stage/signs.js";
import { Site } from "./stage/site.js";

/** @import { Editor, Walls } from "./editor.js" */

/** @type {Walls[]} */
const VIEWS = ["down", "cutaway", "up", "roof"];

/**
 * The element fills its parent. For programs that drive the page, its `data-state` is "drawn" once all that was done is on
 * screen, and its `pixelOf(x, y, storey)` says where a spot of the lot is; a fraction of a storey is up its walls.
 * @param {Editor} editor
 * @param {AbortSignal} signal
 */
export function planStage(editor, signal) {
  const { draft } = editor, lot = new Lot(draft.house, editor.catalog);
  const view = new View({ label: "The lot", ground: 0, site: lot.box(0, 0), brisk: true, controls: { right: "orbit", middle: "orbit", keys: {} } });
  const canvas = /** @type {HTMLCanvasElement} */ (view.element.querySelector("canvas"));
  canvas.setAttribute("aria-description", KEYS_HELP);
  draft.edits.signal.addEventListener("abort", () => view.dispose()); // the last strokes are aimed at its pieces

  const signs = new Signs(view, lot), overlays = new Overlays(view, lot), framing = new Framing(view, lot, signal);
  const site = new Site({ editor, view, lot, framing, signal });
  const cursor = new Cursor({ editor, view, site, signs, framing, keys: new KeyCursor({ editor, view, lot }), canvas, signal });
  const element = Object.assign(h("div", { class: "plan-stage" }, view.element, signs.element), {
    /** @type {(x: number, y: number, storey: number) => {x: number, y: number} | null} */
    pixelOf: (x, y, storey) => view.project(lot.point(x, y, lot.floor(storey))),
  });

  const showState = () => {
    const state = site.isBusy || view.element.dataset.state === "busy" ? "busy" : "drawn";
    if (element.dataset.state !== state) element.dataset.state = state;
  };
  const showOverlays = () => {
    const { answer, outlook: { storey, walls, roofs } } = site.shown, isOpen = walls !== "roof" && !roofs;
    const isBuilding = editor.tool !== null && !editor.standing;
    const grid = editor.tool === "foundation" || editor.tool === "library" ? 0 : editor.storey + Number(editor.worksOnRoofs);
    overlays.show({ answer, storey, isOpen, grid: isBuilding ? grid : null, problem: editor.standing ? null : editor.focus });
    signs.name((isOpen && answer?.rooms) || [], storey);
  };
  let { focus } = editor;
  const follow = () => {
    const problem = editor.focus === focus ? null : editor.focus;
    focus = editor.focus;
    if (problem && editor.walls === "roof") editor.set({ walls: "cutaway" });
    framing.follow(editor.storey, editor.walls === "roof" ? Math.max(editor.storeys - editor.storey - 1, 0) : 0);
    if (problem) framing.closeIn(problem);
    view.controls.bindings.left = view.controls.bindings.touch = editor.tool ? null : "orbit";
    element.classList.toggle("building", editor.tool !== null);
    showOverlays();
    cursor.update();
    showState();
  };
  editor.addEventListener("change", follow, { signal });
  site.addEventListener("shown", showOverlays);
  site.addEventListener("change", showState);
  view.addEventListener("drawn", showState);
  view.addEventListener("camera", () => cursor.update());
  draft.addEventListener("change", () => cursor.update(), { signal });

  editor.stroke = (stroke) => site.apply({ stroke: { storey: editor.storey, from: { x: 0, y: 0 }, ...stroke } });
  editor.edit = (edit) => site.edit(edit);
  listenForKeys(canvas, signal, {
    choose: (tool) => editor.set({ tool }),
    turn: (quarters) => editor.turn(quarters),
    climb: (by) => site.climb(by),
    cycleView: (by) => editor.set({ walls: VIEWS.at((VIEWS.indexOf(editor.walls) + by) % VIEWS.length) }),
    showStanding: (standing) => editor.set({ standing }),
    camera: (action) => (action === "frame" ? framing.home() : view.controls.act(action)),
    toggleRoofs() {
      site.hidesRoofs = editor.worksOnRoofs && !site.hidesRoofs;
      cursor.update();
    },
    undo: () => site.edit({ step: "undo" }),
    redo: () => site.edit({ step: "redo" }),
    save: () => editor.save(),
    step: (right, ahead) => cursor.step(right, ahead),
    act: (action) => cursor.act(action),
    escape: () => cursor.cancel() || editor.leave(),
  });

  for (const edit of draft.edits.unmade) void site.edit(edit); // left by the last editor
  follow();
  void showNeighbours(view, lot, draft.house, signal);
  return { element };
}
