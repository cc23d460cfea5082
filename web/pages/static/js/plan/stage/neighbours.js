// The property's other models, in grey around the lot.
import { ApiError, get, isAbort, send } from "../../api.js";
import { pathOf } from "../../properties/property.js";
import { unpack } from "../../view/view.js";

/** @import { Model } from "../../properties/property.js" */
/** @import { View } from "../../view/view.js" */
/** @import { Lot } from "./lot.js" */

const GREY = 194;
/** Only the nearest are shown, so that they do not slow the editor down. */
const MAX_MODELS = 300, MAX_BRICKS = 50_000, MAX_BRICKS_IN_SOFTWARE = 600;

/**
 * They are only scenery: for one who may not see the property, or through an outage, there are none.
 * @param {View} view
 * @param {Lot} lot
 * @param {{property: string, origin: {x: number, y: number, z: number}}} house
 * @param {AbortSignal} signal
 */
export async function showNeighbours(view, lot, { property, origin }, signal) {
  const path = pathOf(property), middle = lot.point(lot.w / 2, lot.h / 2, 0);
  const place = (/** @type {Model} */ { position: [x, y, z] }) => [x - origin.x, y - origin.y, z - origin.z];
  const away = (/** @type {Model} */ model) => Math.hypot(...place(model).map((value, axis) => value - middle[axis]));
  try {
    /** @type {{added: Model[]}} */
    const { added } = await get(`${path}/models`, {}, signal);
    let room = view.isSoftware ? MAX_BRICKS_IN_SOFTWARE : MAX_BRICKS;
    const models = added.filter((model) => model.kind !== "house").sort((a, b) => away(a) - away(b))
      .slice(0, MAX_MODELS).filter((model) => (room -= model.bricks) >= 0);
    if (!models.length) return;
    /** @type {{models: {blueprint?: string, lot?: number, parts: string}[]}} */
    const answer = await send("POST", `${path}/bricks`, {
      blueprints: [...new Set(models.flatMap((model) => model.blueprint ?? []))],
      lots: [...new Set(models.flatMap((model) => (model.blueprint ? [] : model.lot)))],
    }, signal);
    const bricks = new Map(answer.models.map((packed) => [packed.blueprint ?? packed.lot, grey(packed.parts)]));
    for (const model of models) {
      const parts = bricks.get(model.blueprint ?? model.lot);
      if (parts) view.set(`neighbour ${model.id}`, parts, { position: place(model), rotation: model.rotation });
    }
  } catch (error) {
    if (!(error instanceof ApiError) && !isAbort(error)) throw error;
  }
}

/** @param {string} packed */
function grey(packed) {
  const parts = unpack(packed);
  return { ...parts, kinds: parts.kinds.map(({ design }) => ({ design, materials: [GREY] })) };
}
