// The console's pages, and what each is given.

/**
 * @typedef {object} Session
 * @property {{ name: string, gm_level: number, operator: boolean } | null} account
 * @property {{ id: string, name: string } | null} character The one that it acts as.
 * @property {{ id: string, name: string }[]} characters
 * @property {boolean} needs_operator
 * @property {string} version
 */

/**
 * What a page's show function gets. If that throws an ApiError, its text is shown in place of the page.
 * @typedef {object} Page
 * @property {HTMLElement} root A column of the window's height, for the page to fill.
 * @property {Record<string, string>} params The parts of the path that begin with a colon, decoded.
 * @property {AbortSignal} signal Ends when the page is left.
 * @property {Session} session
 * @property {boolean} isOperator
 * @property {(title: string) => void} setTitle
 */

/**
 * @typedef {object} Entry
 * @property {string} path
 * @property {string} title
 * @property {boolean} [operators] Whether it is for them alone.
 * @property {() => Promise<{ show: (page: Page) => unknown }>} load
 */

/** @type {Entry[]} */
const PAGES = [
  { path: "/overview", title: "Overview", operators: true, load: () => import("./overview/page.js") },
  { path: "/properties", title: "Properties", load: () => import("./properties/list.js") },
  { path: "/properties/:id", title: "Property", load: () => import("./properties/detail.js") },
  { path: "/plan", title: "Plan", load: () => import("./plan/page.js") },
  { path: "/plan/:owner/:map", title: "Plan", load: () => import("./plan/page.js") },
  { path: "/house", title: "House", load: () => import("./house/page.js") },
  { path: "/house/:owner/:map", title: "House", load: () => import("./house/page.js") },
  { path: "/players", title: "Players", operators: true, load: () => import("./players/list.js") },
  { path: "/players/:id", title: "Player", load: () => import("./players/detail.js") },
  { path: "/players/:id/:tab", title: "Player", load: () => import("./players/detail.js") },
  { path: "/scripts", title: "Scripts", operators: true, load: () => import("./scripts/page.js") },
  { path: "/scripts/:tab", title: "Scripts", operators: true, load: () => import("./scripts/page.js") },
];

/** @param {string} path */
export function findPage(path) {
  const given = path.split("/").map(decoded);
  for (const entry of PAGES) {
    const parts = entry.path.split("/");
    const fits = parts.every((part, i) => (part.startsWith(":") ? shapeOf(part).test(given[i] ?? "") : part === given[i]));
    if (fits && parts.length === given.length) {
      return { entry, params: Object.fromEntries(parts.flatMap((part, i) => (part.startsWith(":") ? [[part.slice(1), given[i]]] : []))) };
    }
  }
  return null;
}

/**
 * The address of a house's window or editor.
 * @param {"house" | "plan"} page
 * @param {{ owner: string, map: number }} house
 */
export function addressOf(page, { owner, map }) {
  return `#/${page}/${encodeURIComponent(owner)}/${map}`;
}

/** @param {string} parameter */
function shapeOf(parameter) {
  return { ":owner": /^.{1,100}$/, ":map": /^\d{1,5}$/ }[parameter] ?? /^[\w-]+$/;
}

/** @param {string} part */
function decoded(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return "";
  }
}
