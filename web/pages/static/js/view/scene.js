// Keyed groups of parts, sorted into one batch for each shape. It knows nothing of WebGL.

import { Batch, BORN_AT, GLOW_AT, PAINTS_AT } from "./batch.js";
import { library } from "./library.js";
import { MAX_PIECES } from "./meshes.js";
import { determinant, emptyBox, include, moved, placeBox } from "./space.js";

/** @typedef {import("./space.js").Box} Box */
/** @typedef {import("./meshes.js").Shape} Shape */
/** @typedef {import("./batch.js").Slot} Slot */

/**
 * @typedef {object} Group
 * @property {string} key
 * @property {import("./parts.js").Parts} parts
 * @property {Float32Array} places in the world
 * @property {Shape[]} shapes of each kind
 * @property {Box} box
 * @property {Slot[]} slots
 */

/** @typedef {{shape: Shape, clear: boolean, mirrored: boolean, batch: Batch}} Draw */

/** A brick falls for FALL_MS, and a group's top starts RISE_MS after its bottom. */
export const FALL_MS = 260;
const RISE_MS = 440;
export const APPEAR_MS = FALL_MS + RISE_MS;
const LONG_AGO = -1e9;
/** Parts that start within this height of a group's bottom are its feet, and make its shadow. */
const FOOT = 0.3;
/** More feet than this share one shadow, as do feet that cover this share of the box around them. */
const MAX_FEET = 400, SOLID = 0.99;

export class Scene {
  /** @type {Map<string, Group>} */
  groups = new Map();
  /** @type {Draw[]} */
  draws = [];
  /** An instance here is a footprint: the low corner, then the high one. */
  shadows = new Batch();
  bricks = 0;
  /** With studs. */
  triangles = 0;
  /** @type {number | undefined} */
  groundHeight;
  /** @type {Box | undefined} what the ground is spread under, if not the bricks */
  groundUnder;

  /** @type {Map<Shape, Draw[]>} */
  #drawsOf = new Map();
  /** @type {string[]} */
  #glowing = [];
  /** @type {Box | null | undefined} */
  #bounds;

  /** How many distinct shapes are in use. */
  get shapes() {
    return new Set(this.draws.filter((draw) => draw.batch.slots.length > 0).map((draw) => draw.shape)).size;
  }

  /**
   * @param {string} key
   * @param {import("./parts.js").Parts} parts whose shapes the library has
   * @param {{position?: ArrayLike<number>, rotation?: ArrayLike<number>, born?: number}} placement
   */
  set(key, parts, { position, rotation, born }) {
    this.remove(key);
    const group = groupOf(key, parts, position, rotation);
    this.#addInstances(group, born);
    this.#addShadow(group, born);
    this.groups.set(key, group);
    this.#count(group, 1);
    if (this.#glowing.includes(key)) this.#glow(key, 1);
  }

  /** @param {string} key */
  remove(key) {
    const group = this.groups.get(key);
    if (!group) return;
    for (const slot of group.slots.reverse()) slot.batch.remove(slot);
    this.groups.delete(key);
    this.#count(group, -1);
  }

  clear() {
    for (const key of [...this.groups.keys()].reverse()) this.remove(key);
  }

  /** @param {string[]} keys */
  highlight(keys) {
    for (const key of this.#glowing) this.#glow(key, 0);
    this.#glowing = [...keys];
    for (const key of keys) this.#glow(key, 1);
  }

  /**
   * @param {Iterable<string>} [keys]
   * @returns {Box | null}
   */
  bounds(keys) {
    if (!keys) return this.#bounds === undefined ? this.#bounds = this.bounds(this.groups.keys()) : this.#bounds;
    const box = emptyBox();
    for (const key of keys) include(box, this.groups.get(key)?.box ?? box);
    return box.low[0] <= box.high[0] ? box : null;
  }

  /**
   * The box of each part of some groups, or of all. Each is valid until the next.
   * @param {Iterable<string>} keys
   */
  * boxes(keys = this.groups.keys()) {
    for (const key of keys) {
      const group = this.groups.get(key);
      if (group) yield* partBoxes(group);
    }
  }

  /**
   * @param {Group} group
   * @param {number | undefined} born
   */
  #addInstances({ parts, shapes, places, box, slots }, born) {
    const looks = parts.kinds.map((kind, i) => lookOf(kind.materials, shapes[i]));
    const rise = RISE_MS / (box.high[1] - box.low[1] || 1);
    parts.kindOf.forEach((kind, part) => {
      const { words, passes } = looks[kind], from = 12 * part, mirrored = determinant(places, from) < 0;
      for (const clear of passes) {
        const batch = this.#batch(shapes[kind], clear, mirrored), slot = batch.add(), at = batch.edit(slot);
        for (let i = 0; i < 12; i++) batch.floats[at + i] = places[from + i];
        batch.words.set(words, at + PAINTS_AT);
        batch.floats[at + GLOW_AT] = 0;
        batch.floats[at + BORN_AT] = born === undefined ? LONG_AGO : born + Math.min(RISE_MS, rise * (places[from + 10] - box.low[1]));
        slots.push(slot);
      }
    });
  }

  /**
   * @param {Group} group
   * @param {number | undefined} born
   */
  #addShadow(group, born) {
    const feet = [], all = emptyBox();
    let covered = 0;
    for (const box of partBoxes(group)) {
      if (!(box.low[1] < group.box.low[1] + FOOT)) continue;
      feet.push([...box.low, ...box.high]);
      include(all, box);
      covered += area(box);
    }
    const shared = feet.length > MAX_FEET || feet.length > 0 && covered > SOLID * area(all);
    for (const foot of shared ? [[...all.low, ...all.high]] : feet) {
      const slot = this.shadows.add(), at = this.shadows.edit(slot);
      this.shadows.floats.set(foot, at);
      this.shadows.floats[at + BORN_AT] = born ?? LONG_AGO;
      group.slots.push(slot);
    }
  }

  /**
   * A mirrored part's triangles run the other way round, so it cannot share a call with the rest.
   * @param {Shape} shape
   * @param {boolean} clear
   * @param {boolean} mirrored
   */
  #batch(shape, clear, mirrored) {
    let draws = this.#drawsOf.get(shape);
    if (!draws) this.#drawsOf.set(shape, draws = []);
    const index = Number(clear) + 2 * Number(mirrored);
    if (!draws[index]) this.draws.push(draws[index] = { shape, clear, mirrored, batch: new Batch() });
    return draws[index].batch;
  }

  /**
   * @param {Group} group
   * @param {1 | -1} sign
   */
  #count({ parts, shapes }, sign) {
    this.bricks += sign * parts.bricks;
    for (const kind of parts.kindOf) this.triangles += sign * shapes[kind].full.indices.length / 3;
    this.#bounds = undefined;
  }

  /**
   * @param {string} key
   * @param {number} glow
   */
  #glow(key, glow) {
    for (const slot of this.groups.get(key)?.slots ?? []) slot.batch.floats[slot.batch.edit(slot) + GLOW_AT] = glow;
  }
}

/**
 * A group that is in no scene yet.
 * @param {string} key
 * @param {import("./parts.js").Parts} parts whose shapes the library has
 * @param {ArrayLike<number>} position
 * @param {ArrayLike<number>} rotation
 */
export function groupOf(key, parts, position = [0, 0, 0], rotation = [1, 0, 0, 0]) {
  const shapes = parts.kinds.map((kind) => library.shape(kind.design));
  /** @type {Group} */
  const group = { key, parts, shapes, places: moved(parts.places, position, rotation), box: emptyBox(), slots: [] };
  for (const box of partBoxes(group)) include(group.box, box);
  return group;
}

/** @param {Group} group */
function* partBoxes({ parts, shapes, places }) {
  const box = emptyBox();
  for (let part = 0; part < parts.kindOf.length; part++) yield placeBox(box, shapes[parts.kindOf[part]].box, places, 12 * part);
}

/** @param {Box} box */
function area({ low, high }) {
  return (high[0] - low[0]) * (high[2] - low[2]);
}

/**
 * The paints of a kind's pieces, and whether it is drawn with the opaque parts, the clear ones, or both.
 * @param {number[]} materials
 * @param {Shape} shape
 */
function lookOf(materials, shape) {
  const paints = Uint8Array.from({ length: MAX_PIECES }, (_, piece) => library.paint(materials, piece));
  const passes = new Set([...paints.subarray(0, shape.pieces)].map((paint) => library.isClear(paint)));
  return { words: new Uint32Array(paints.buffer), passes: [...passes] };
}
