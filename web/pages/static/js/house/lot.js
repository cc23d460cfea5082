// The lot in 3D: what stands, with the project as a scaffold or, on request, in its bricks.
import { ApiError } from "../api.js";
import { Drawing } from "../plan/drawing.js";
import { h } from "../ui/dom.js";
import { report } from "../ui/notices.js";
import { button } from "../ui/widgets.js";
import { View } from "../view/view.js";

/** @import { House, Plan } from "../plan/draft_types.js" */
/** @import { Layer } from "../view/overlays.js" */
/** @import { Box } from "../view/view.js" */
/** @typedef {{ tile_size: number, storey_height: number }} Measures */

const WHOLE_HOUSE = { storey: 0, walls: "roof", roofs: true, toward: "se" };
const RETRY_AFTER = 3000;
/** Overlays lie this far above the ground, so that they do not flicker in it. */
const LIFT = 0.03;

/**
 * @param {import("./site.js").Site} site
 * @param {Measures} measures
 * @param {AbortSignal} signal
 * @returns {import("./parts.js").Part}
 */
export function lot(site, measures, signal) {
  const view = new View({ label: "The house in 3D", ground: 0 }), drawing = new Drawing(view, signal);
  signal.addEventListener("abort", () => view.dispose());
  let showsProject = false, isDrawing = false;
  /** @type {{ text: string, isProject: boolean, built: Plan | null } | undefined} */
  let drawn;
  let framed = "";

  const toggle = button("Show the project", () => {
    showsProject = !showsProject;
    update();
  });
  const frame = () => view.frame(boxOf(site.house, measures), { glide: framed !== "" });

  /**
   * @param {Plan | null} plan
   * @param {boolean} appear
   */
  const show = (plan, appear) => drawing.show({ plan: plan ?? { version: 1, w: site.house.w, h: site.house.h }, view: WHOLE_HOUSE, appear });

  async function draw() {
    if (isDrawing || signal.aborted) return;
    const built = standing(site), isProject = showsProject, plan = isProject ? site.house.project : built, text = JSON.stringify(plan);
    const isRaised = drawn !== undefined && !isProject && JSON.stringify(built) !== JSON.stringify(drawn.built);
    if (text === drawn?.text && !isRaised) return;
    isDrawing = true;
    try {
      if (isRaised && drawn?.isProject) await show(drawn.built, false); // or the new pieces would be there already
      await show(plan, isRaised);
      drawn = { text, isProject, built };
    } catch (error) {
      if (error instanceof ApiError && error.code === "unreachable") setTimeout(draw, RETRY_AFTER);
      else report(error);
      return;
    } finally {
      isDrawing = false;
    }
    await draw();
  }

  function update() {
    const { house } = site, box = JSON.stringify(boxOf(house, measures));
    showsProject &&= Boolean(house.project);
    toggle.hidden = !house.project;
    toggle.ariaPressed = String(showsProject);
    view.overlay("lot", ground(house, measures));
    view.overlay("scaffold", house.project && !showsProject ? scaffold(house.project, measures) : null);
    if (box !== framed) frame();
    framed = box;
    void draw();
  }

  const tools = h("div", { class: "stage-tools row" }, toggle, button("Show everything", frame, { icon: "frame", iconOnly: true }));
  return { element: h("div", { class: "panel house-lot" }, view.element, tools), update };
}

/**
 * The built plan, less as many of each piece of furniture as are waiting. A house that is for sale is bare.
 * @param {import("./site.js").Site} site
 * @returns {Plan | null}
 */
function standing({ house: { built, waiting, price }, store }) {
  if (!built?.furniture) return built;
  const furniture = price > 0 ? [] : [...built.furniture];
  for (const { lot, count } of waiting) {
    const item = store.furniture.find((ware) => ware.lot === lot)?.item;
    for (const piece of furniture.filter((each) => each.item === item).slice(-count)) furniture.splice(furniture.indexOf(piece), 1);
  }
  return { ...built, furniture };
}

/**
 * The space that the house and its project take, or without either the lot.
 * @param {House} house
 * @param {Measures} measures
 * @returns {Box}
 */
function boxOf({ built, project, w, h: depth }, { tile_size: size, storey_height: height }) {
  const plans = [built, project], tiles = plans.flatMap((plan) => plan?.foundation ?? []);
  if (tiles.length === 0) return { low: [0, 0, 0], high: [w * size, 0, depth * size] };
  const xs = tiles.map((tile) => tile.x), ys = tiles.map((tile) => tile.y);
  const storeys = Math.max(...plans.map((plan) => plan?.storeys?.length ?? 0));
  return {
    low: [(Math.min(...xs) - 1) * size, 0, (Math.min(...ys) - 1) * size],
    high: [(Math.max(...xs) + 2) * size, (storeys + 0.5) * height, (Math.max(...ys) + 2) * size],
  };
}

/**
 * @param {House} house
 * @param {Measures} measures
 * @returns {Layer}
 */
function ground({ w, h: depth }, { tile_size: size }) {
  const [nw, ne, se, sw] = [[0, 0], [w, 0], [w, depth], [0, depth]].map(([x, y]) => [x * size, LIFT, y * size]);
  return {
    triangles: [{ points: [nw, sw, se, se, ne, nw].flat(), color: [0.37, 0.82, 0.54, 0.1] }],
    lines: [{ points: [nw, ne, ne, se, se, sw, sw, nw].flat(), color: [0.37, 0.82, 0.54, 0.7] }],
  };
}

/**
 * A frame around each piece of wall.
 * @param {Plan} plan
 * @param {Measures} measures
 * @returns {Layer}
 */
function scaffold(plan, { tile_size: size, storey_height: height }) {
  /** @type {number[]} */
  const points = [];
  for (const [storey, { edges = [], diagonals = [] }] of (plan.storeys ?? []).entries()) {
    for (const { x, y, side, slant, kind } of [...edges, ...diagonals]) {
      const [x1, y1, x2, y2] = slant === "rising" ? [x, y + 1, x + 1, y] : [x, y, side === "west" ? x : x + 1, side === "north" ? y : y + 1];
      const low = storey * height + LIFT, high = low + (kind === "low" || kind === "crenel" ? height / 3 : height);
      const [a, b, c, d] = [[x1, low, y1], [x2, low, y2], [x2, high, y2], [x1, high, y1]].map(([u, up, v]) => [u * size, up, v * size]);
      points.push(...a, ...b, ...b, ...c, ...c, ...d, ...d, ...a);
    }
  }
  return { lines: [{ points, color: [0.96, 0.72, 0.18, 0.55], width: 1.2 }] };
}
