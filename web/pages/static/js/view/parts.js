// Reads packed parts. Their layout is in the API's description, under /api/shapes.

/**
 * @typedef {object} Parts
 * @property {number} bricks
 * @property {{design: number, materials: number[]}[]} kinds
 * @property {Uint32Array} kindOf an index into `kinds` for each part
 * @property {Float32Array} places twelve numbers for each part: the images of its axes, then its origin
 */

/** @param {string} base64 */
export function decode(base64) {
  const text = atob(base64), bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes.buffer;
}

/**
 * @param {string | Uint8Array | Parts} packed
 * @returns {Parts}
 */
export function unpack(packed) {
  if (typeof packed !== "string" && "kinds" in packed) return packed;
  const buffer = typeof packed === "string" ? decode(packed) : packed.slice().buffer;
  const ints = new Int32Array(buffer, 0, buffer.byteLength >> 2), floats = new Float32Array(buffer, 0, ints.length);
  const [bricks = 0, kindCount = 0, turnCount = 0, count = 0] = ints;

  const kinds = [];
  let at = Math.min(4, ints.length);
  while (kinds.length < kindCount && at < ints.length) {
    const end = at + 2 + ints[at + 1];
    kinds.push({ design: ints[at], materials: [...ints.subarray(at + 2, end)] });
    at = end;
  }
  const turns = at;
  at += 9 * turnCount;
  if (kinds.length < kindCount || !(at + 5 * count <= ints.length)) throw new Error("The packed parts are cut short.");

  const kindOf = new Uint32Array(count), places = new Float32Array(12 * count);
  for (let part = 0; part < count; part++, at += 5) {
    kindOf[part] = ints[at];
    const turn = turns + 9 * ints[at + 1];
    for (let i = 0; i < 9; i++) places[12 * part + i] = floats[turn + i];
    for (let i = 0; i < 3; i++) places[12 * part + 9 + i] = floats[at + 2 + i];
  }
  return { bricks, kinds, kindOf, places };
}
