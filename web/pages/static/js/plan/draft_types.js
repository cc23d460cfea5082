// What the socket's plan requests answer with.

/** @typedef {{ version: number, w: number, h: number } & Record<string, any>} Plan */
/** @typedef {{ lot: number, name: string, count: number }} ItemCount */
/** @typedef {{ code: string, text: string, storey: number, x: number, y: number }} Issue */
/** @typedef {{ lot: number, name: string, bill: number, salvage: number, delivered: number, due: number, carried: number }} Material */

/**
 * @typedef {object} Report
 * @property {Issue[]} problems
 * @property {Issue[]} warnings
 * @property {number} pieces
 * @property {Material[]} materials
 * @property {{ item: string, used: number, available: number }[]} furniture
 */

/**
 * @typedef {object} House
 * @property {string} owner
 * @property {number} map
 * @property {string} property
 * @property {"owner" | "co_builder" | "visitor"} role
 * @property {string[]} coBuilders
 * @property {number} w
 * @property {number} h
 * @property {{ x: number, y: number, z: number }} origin
 * @property {{ storeys: number, pieces: number, furniture: number, cantilever: number }} limits
 * @property {string} style
 * @property {Plan | null} built
 * @property {Plan | null} project
 * @property {Material[]} materials
 * @property {boolean} raised
 * @property {ItemCount[]} waiting
 * @property {ItemCount[]} crate
 * @property {ItemCount[]} chest
 * @property {number} price
 * @property {string} missingPrice
 * @property {string} waitingPrice
 */

/** @typedef {{ lot: number, item: string, name: string, price: number, sellsFor: number, recipe: ItemCount[], held: number }} Ware */

/**
 * @typedef {object} Store
 * @property {string} coins
 * @property {boolean} permitNeeded
 * @property {number} permitPrice
 * @property {number} permits
 * @property {Ware[]} materials
 * @property {Ware[]} furniture
 * @property {{ owner: string, map: number, price: number }[]} houses
 */

export {};
