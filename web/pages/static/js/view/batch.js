// The instances of one draw call. They lie without gaps: the last one fills the hole that a removal leaves.

/** An instance is a place (12 floats), eight paints (a byte each), its glow, and when it appears. */
export const INSTANCE_FLOATS = 16;
export const PAINTS_AT = 12;
export const GLOW_AT = 14;
export const BORN_AT = 15;
/** Changes are sent to the graphics card in pages of this many instances. */
export const PAGE = 64;

/** @typedef {{batch: Batch, index: number}} Slot */

export class Batch {
  floats = new Float32Array(PAGE * INSTANCE_FLOATS);
  words = new Uint32Array(this.floats.buffer);
  /** @type {Slot[]} */
  slots = [];
  /** 1 for each page that has changed since it was sent. */
  changed = new Uint8Array(1);

  add() {
    if (this.slots.length === this.changed.length * PAGE) this.#grow();
    /** @type {Slot} */
    const slot = { batch: this, index: this.slots.length };
    this.slots.push(slot);
    return slot;
  }

  /**
   * Gives where a slot's instance starts, for writing to it.
   * @param {Slot} slot
   */
  edit(slot) {
    this.changed[Math.floor(slot.index / PAGE)] = 1;
    return slot.index * INSTANCE_FLOATS;
  }

  /** @param {Slot} slot */
  remove(slot) {
    const last = this.slots.pop();
    if (!last || last === slot) return;
    this.words.copyWithin(this.edit(slot), last.index * INSTANCE_FLOATS, (last.index + 1) * INSTANCE_FLOATS);
    last.index = slot.index;
    this.slots[slot.index] = last;
  }

  #grow() {
    const words = new Uint32Array(2 * this.words.length);
    words.set(this.words);
    this.words = words;
    this.floats = new Float32Array(words.buffer);
    this.changed = new Uint8Array(2 * this.changed.length).fill(1);
  }
}
