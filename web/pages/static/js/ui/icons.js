// Line icons on a grid of 24.
import { svg } from "./dom.js";

const PATHS = {
  overview: "M4 4h7v9H4zM15 4h5v5h-5zM15 13h5v7h-5zM4 17h7v3H4z",
  house: "M3 11l9-7 9 7M5 10v10h14V10M10 20v-6h4v6",
  players: "M9 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7zM3 20c0-7 12-7 12 0M16 4.5c3.5 1 3.5 5 0 6M18 15c2 1 3 2.5 3 5",
  code: "M8 7l-5 5 5 5M16 7l5 5-5 5M13.5 5l-3 14",
  backpack: "M5 21V10a4 4 0 0 1 4-4h6a4 4 0 0 1 4 4v11zM9 6V3h6v3M8 21v-7h8v7M8 17h8",
  brick: "M3 10h18v9H3zM6 10V6h4v4M14 10V6h4v4",
  logout: "M10 4H4v16h6M15 8l4 4-4 4M19 12H9",
  search: "M10.5 17a6.5 6.5 0 1 0 0-13 6.5 6.5 0 0 0 0 13zM15.5 15.5L21 21",
  download: "M12 4v11M7 11l5 5 5-5M4 20h16",
  upload: "M12 16V5M7 9l5-5 5 5M4 20h16",
  history: "M4 12a8 8 0 1 0 2.5-5.8L4 8.5M4 4v4.5h4.5M12 8v4l3 2",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 13l5 5L19 7",
  warning: "M12 4l10 17H2zM12 10v5M12 18v.01",
  play: "M7 4l13 8-13 8z",
  pause: "M8 5v14M16 5v14",
  left: "M15 5l-7 7 7 7",
  right: "M9 5l7 7-7 7",
  plus: "M12 5v14M5 12h14",
  frame: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  return iconOf(PATHS[name]);
}

/** @param {string} path */
export function iconOf(path) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: path }));
}
