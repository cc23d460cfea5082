// What /api/players and /api/items answer with.

/** @typedef {{ lot: number, name: string, kind: string, worn?: string, icon: string }} Item */

/**
 * @typedef {object} Player
 * @property {string} id
 * @property {string} name
 * @property {string} account
 * @property {number} gm_level
 * @property {boolean} banned
 * @property {number} coins
 * @property {string} [last_login]
 * @property {{ map_name: string }} [playing]
 */

/** @typedef {{ item: Item, count: number, equipped: boolean, blueprint?: string, bricks?: number }} Stack */
/** @typedef {{ bag: number, title: string, stacks: Stack[] }} Bag */
/** @typedef {{ player: Player, bags: Bag[], properties: { id: string, name: string, map_name: string }[] }} Holdings */

/**
 * What each tab of a player's page is given.
 * @typedef {object} Tab
 * @property {HTMLElement} root A panel for the tab to fill.
 * @property {string} path The player's, in the API.
 * @property {AbortSignal} signal
 * @property {(listener: (holdings: Holdings) => void) => void} onChange Calls back now, and whenever the holdings differ.
 * @property {(answer: { lines: string[] }) => Promise<void>} ordered Tells what came of an order, and refreshes the page.
 */

export {};
