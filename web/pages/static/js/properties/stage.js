// A property in 3D, kept up to date.
import { ApiError, get, send } from "../api.js";
import { h, setText } from "../ui/dom.js";
import { report } from "../ui/notices.js";
import { poll } from "../ui/poll.js";
import { unpack, View } from "../view/view.js";
import { pathOf } from "./property.js";

/** @import { Box, Parts } from "../view/view.js" */
/** @import { Model } from "./property.js" */

const PAUSE = 500;
const BATCH = 4000;
/** Bricks that are no longer shown are kept up to this many, so that going back and forth in history is quick. */
const SPARE_BRICKS = 200_000;

/**
 * The live view of a property. Its element fills its parent, and all ends with the signal.
 * @param {{ id: string, signal: AbortSignal, turning?: boolean }} options
 */
export function propertyStage(options) {
  return new Stage(options);
}

/**
 * Dispatches "change" when the models, `version` or `latest` have changed, and "refused" once the property
 * can no longer be seen.
 */
export class Stage extends EventTarget {
  /** @type {Map<string, Model>} what is shown, by the view's keys, in the order of arrival */
  models = new Map();
  /** @type {number | undefined} the version that is shown */
  version;
  latest = 0;
  /** Whether what is shown follows the latest version. */
  isLive = true;
  /** @type {number | null} the version that is asked for; null follows the latest */
  wanted = null;

  #path;
  #signal;
  #notice = h("p", { class: "stage-notice", role: "status" }, "Loading…");
  /** @type {Map<string, { parts: Parts, bricks: number, standIn: boolean }>} */
  #bricks = new Map();
  /** @type {Map<string, boolean>} the models that wait for their bricks, and whether they are to drop in */
  #undrawn = new Map();
  /** @type {Promise<void> | undefined} */
  #updating;
  #keepsInFrame = true;
  /** @type {Box | null} only grows, so that the camera does not pump as models come and go */
  #framed = null;

  /** @param {{ id: string, signal: AbortSignal, turning?: boolean }} options */
  constructor({ id, signal, turning = false }) {
    super();
    this.#path = pathOf(id);
    this.#signal = signal;
    const view = (this.view = new View({ label: "The property in 3D", turning }));
    this.element = h("div", { class: "stage" }, view.element, this.#notice);
    view.addEventListener("camera", () => {
      if (view.controls.active(performance.now())) this.#keepsInFrame = false;
    });
    view.addEventListener("drawn", () => this.#keepInFrame());
    if (signal.aborted) view.dispose();
    signal.addEventListener("abort", () => view.dispose());
    poll(signal, PAUSE, () => this.#update(), (error) => {
      this.models.clear();
      view.clear();
      setText(this.#notice, error.message);
      this.dispatchEvent(new Event("refused"));
    });
  }

  /**
   * Shows the property as it was at a version, or with null as it is.
   * @param {number | null} version
   */
  show(version) {
    this.wanted = version;
    if (!this.#updating) this.#update().catch(report);
  }

  /** Brings everything into view, and keeps it so until the user moves the camera again. */
  fit() {
    this.#keepsInFrame = true;
    this.#framed = this.view.bounds();
    this.view.frame();
  }

  /**
   * Brings one model into view, and leaves the camera there.
   * @param {string} id
   */
  closeIn(id) {
    this.#keepsInFrame = false;
    this.view.frame([id]);
  }

  /**
   * Asks for a model's name again, since a new one makes no new version.
   * @param {Model} model
   */
  async refreshName(model) {
    const { name } = await get(`${this.#path}/models/${model.id}`, {}, this.#signal);
    if (name === model.name) return;
    model.name = name;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Model} model */
  isStandIn(model) {
    return Boolean(this.#bricks.get(bricksKey(model))?.standIn);
  }

  /** One request is under way at a time, and a drag that outruns them skips to where it has got to. */
  #update() {
    return (this.#updating ??= this.#catchUp().finally(() => (this.#updating = undefined)));
  }

  async #catchUp() {
    for (let asked; asked !== this.wanted; ) {
      asked = this.wanted;
      try {
        this.#apply(await get(`${this.#path}/models`, { since: this.version, version: asked }, this.#signal), asked === null);
      } catch (error) {
        if (this.version === undefined && error instanceof ApiError) setText(this.#notice, error.message);
        if (asked === null || !(error instanceof ApiError) || error.code !== "not_found") throw error;
        report(error); // that version has just been pruned
        this.wanted = null;
      }
      await this.#draw();
    }
  }

  /**
   * @param {{ version: number, latest: number, whole: boolean, removed: string[], added: Model[] }} changes
   * @param {boolean} isLive
   */
  #apply({ version, latest, whole, removed, added }, isLive) {
    if (version === this.version && latest === this.latest && isLive === this.isLive && !whole) return;
    const appear = isLive && this.isLive && !whole;
    for (const id of whole ? [...this.models.keys()] : removed) {
      this.models.delete(id);
      this.#undrawn.delete(id);
      this.view.remove(id);
    }
    for (const model of added) {
      this.models.set(model.id, model);
      this.#undrawn.set(model.id, appear);
    }
    this.version = version;
    this.latest = latest;
    this.isLive = isLive;
    this.#forgetSpareBricks();
    setText(this.#notice, this.models.size ? "" : isLive ? "Nothing stands here yet." : "Nothing stood here.");
    this.dispatchEvent(new Event("change"));
  }

  async #draw() {
    while (this.#undrawn.size) {
      /** @type {Map<string, Model>} */
      const lacking = new Map();
      for (const [id, appear] of this.#undrawn) {
        const model = /** @type {Model} */ (this.models.get(id));
        const known = this.#bricks.get(bricksKey(model));
        if (known) {
          this.view.set(id, known.parts, { position: model.position, rotation: model.rotation, appear });
          this.#undrawn.delete(id);
        } else if (lacking.size < BATCH) {
          lacking.set(bricksKey(model), model);
        }
      }
      this.#keepInFrame();
      if (lacking.size) await this.#fetchBricks(lacking);
    }
  }

  /** @param {Map<string, Model>} lacking */
  async #fetchBricks(lacking) {
    const models = [...lacking.values()];
    const answer = await send("POST", `${this.#path}/bricks`, {
      blueprints: models.flatMap((model) => model.blueprint ?? []),
      lots: models.flatMap((model) => (model.blueprint ? [] : model.lot)),
    }, this.#signal);
    for (const packed of answer.models) {
      const key = bricksKey({ lot: 0, ...packed });
      this.#bricks.set(key, { parts: unpack(packed.parts), bricks: lacking.get(key)?.bricks || 1, standIn: packed.stand_in });
    }
  }

  /** A stand-in is never spare: its model may only have been away when it was asked for. */
  #forgetSpareBricks() {
    const used = new Set([...this.models.values()].map(bricksKey));
    let room = SPARE_BRICKS;
    for (const [key, { bricks, standIn }] of [...this.#bricks].reverse()) {
      if (!used.has(key) && (standIn || (room -= bricks) < 0)) this.#bricks.delete(key);
    }
  }

  #keepInFrame() {
    const box = this.#keepsInFrame ? this.view.bounds() : null, old = this.#framed;
    if (!box || (old && [0, 1, 2].every((axis) => box.low[axis] >= old.low[axis] && box.high[axis] <= old.high[axis]))) return;
    const { low, high } = old ?? box;
    this.#framed = {
      low: [Math.min(low[0], box.low[0]), Math.min(low[1], box.low[1]), Math.min(low[2], box.low[2])],
      high: [Math.max(high[0], box.high[0]), Math.max(high[1], box.high[1]), Math.max(high[2], box.high[2])],
    };
    this.view.frame(this.#framed, { glide: Boolean(old) });
  }
}

/** @param {{ blueprint?: string, lot: number }} model */
function bricksKey(model) {
  return model.blueprint ?? `LOT ${model.lot}`;
}
