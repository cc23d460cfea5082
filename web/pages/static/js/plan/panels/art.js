// The editor's own icons: coloured shapes on a grid of 32, and line icons like the console's.
import { svg } from "../../ui/dom.js";

const COLORS = {
  stone: "#c4c9d2", slate: "#8b93a1", shadow: "#5f6775", cream: "#f7e8c4", tan: "#dcbc84", wood: "#c98a45", bark: "#8f5a2a",
  red: "#e4553f", rust: "#aa3526", gold: "#f5b82e", blue: "#5aa9f0", glass: "#c8e8ff", green: "#5fd08a", line: "none",
};

/** Each shape is a colour and a path, from the back to the front. */
const ART = {
  foundation: ["slate M2 16l14 7v6L2 22z", "shadow M30 16l-14 7v6l14-7z", "stone M16 9l14 7-14 7-14-7z",
    ...[[13, 11], [6.5, 14.3], [19.5, 14.3], [13, 17.6]].flatMap(([x, y]) => [`slate M${x} ${y}v2a3 1.5 0 0 0 6 0v-2z`, `stone M${x} ${y}a3 1.5 0 0 0 6 0 3 1.5 0 0 0-6 0z`])],
  room: ["wood M16 16l13 6.5L16 29 3 22.5z", "cream M3 9.5L16 3v13L3 22.5z", "tan M16 3l13 6.5v13L16 16z", "blue M20 9.5l5 2.5v4.5L20 14z", "bark M7 13l5-2.5V18l-5 2.5z"],
  walls: ["red M3 7h26v20H3z", "rust M12 13.7h11v6.6H12zM3 20.3h5V27H3z", "line M3 13.7h26M3 20.3h26M8 7v6.7M18 7v6.7M18 20.3V27", "red M6 4h5v3H6zM13.5 4h5v3h-5zM21 4h5v3h-5z"],
  floors: ["bark M1 16l15 8.5L31 16v3l-15 8.5L1 19z", "cream M16 7.5L31 16l-15 8.5L1 16z", "wood M16 7.5l5 2.83-5 2.84-5-2.84zM6 13.17L11 16l-5 2.83L1 16zM26 13.17L31 16l-5 2.83L21 16zM16 13.17L21 16l-5 2.83L11 16zM16 18.83l5 2.84-5 2.83-5-2.83z"],
  openings: ["stone M5 29V14a11 11 0 0 1 22 0v15z", "wood M9.5 29V14a6.5 6.5 0 0 1 13 0v15z", "line M14 8v21M18 8v21M5 19h4.5M22.5 19H27M8 6.5l3.3 3M24 6.5l-3.3 3", "gold M17.5 20a2 2 0 1 0 4 0 2 2 0 0 0-4 0z"],
  stairs: ["bark M3 29v-6h6v-6h6v-6h6V5h8v24z", "tan M2 21h8v3H2zM8 15h8v3H8zM14 9h8v3h-8zM20 3h10v3H20z"],
  roof: ["cream M6 20h20v8H6z", "slate M21 3h4v9h-4z", "red M9 7h14l8 14H1z", "line M6.3 11.7h19.4M3.7 16.3h24.6M16 7v4.7M12 11.7v4.6M20 11.7v4.6M8 16.3V21M16 16.3V21M24 16.3V21"],
  furniture: ["bark M6 25h4v4H6zM22 25h4v4h-4z", "green M7 20V9a4 4 0 0 1 4-4h10a4 4 0 0 1 4 4v11z", "cream M8 17h16v5H8z", "green M3 16a3 3 0 0 1 6 0v5h14v-5a3 3 0 0 1 6 0v10H3z"],
  brush: ["stone M25 7h4v9l-12 2v4h-2.5v-6.3l12-2V9.5H25z", "blue M4 3h21v9H13v3a1.5 1.5 0 0 1-3 0v-3H4z", "gold M13 21h5.5v9H13z"],
  eyedropper: ["glass M17 10l5 5L10 27l-4 1-2 1.5L2.5 28 4 26l1-4z", "blue M10 17h10L10 27l-4 1-2-2 1-4z", "red M18 8l4-4a4.2 4.2 0 0 1 6 6l-4 4z", "stone M16.5 6.5l9 9L23 18l-9-9z"],
  sledgehammer: ["wood M17 12l3 3L6 30l-3-3z", "stone M15.5 1.5l15 15-7 7-15-15z", "slate M15.5 1.5l3 3-7 7-3-3zM27.5 13.5l3 3-7 7-3-3z"],
  down: ["wood M16 14l14 7-14 7-14-7z", "cream M2 17l14-7v4L2 21z", "tan M16 10l14 7v4l-14-7z", "tan M2 17l14 7v4L2 21z", "cream M30 17l-14 7v4l14-7z"],
  cutaway: ["wood M16 16l14 7-14 7-14-7z", "cream M2 9l14-7v14L2 23z", "tan M16 2l14 7v14l-14-7z", "tan M2 20l14 7v3L2 23z", "cream M30 20l-14 7v3l14-7z"],
  up: ["bark M16 2l14 7-14 7L2 9z", "line M16 2v14", "tan M2 9l14 7v14L2 23z", "cream M30 9l-14 7v14l14-7z"],
  whole: ["tan M4 15l12 6v9L4 24z", "cream M28 15l-12 6v9l12-6z", "rust M16 2v20L1 14.5z", "red M16 2l15 12.5L16 22z"],
  wall_it_in: ["stone M5 6h22v20H5z", "red M2 3h28v26H2zM7 8v16h18V8z", "line M11 3v5M21 3v5M11 24v5M21 24v5M2 12h5M2 20h5M25 12h5M25 20h5"],
  auto_roof: ["cream M6 23h18v6H6z", "red M8 12h13l8 12H1z", "gold M23 1l2 5 5 2-5 2-2 5-2-5-5-2 5-2z"],
  move: ["gold M16 1l6 6h-3.5v6.5H25V10l6 6-6 6v-3.5h-6.5V25H22l-6 6-6-6h3.5v-6.5H7V22l-6-6 6-6v3.5h6.5V7H10z"],
  both: ["blue M4 5h9v22H4zM19 5h9v22h-9z", "stone M11 3h10v26H11z"],
  outside: ["blue M2 3h28v26H2z", "stone M7 8h18v16H7z", "bark M10 11h12v10H10z"],
  inside: ["stone M2 3h28v26H2z", "blue M5.5 6.5h21v19h-21z", "bark M10 11h12v10H10z"],
  templates: ["blue M2 4h28v24H2z", "glass M16 7l10 9h-3v9h-5v-6h-4v6H9v-9H6z"],
  library: ["red M3 6h7v22H3z", "gold M10 3h7v25h-7z", "green M17.5 8l6-2L30 26l-6 2z", "line M3 11h7M3 23h7M10 8h7M10 23h7"],
};

/** @typedef {keyof typeof ART} ArtName */

/** @param {ArtName} name */
export function art(name) {
  return svg("svg", { class: "build-art", viewBox: "0 0 32 32", "aria-hidden": "true" }, ...ART[name].map((shape) => {
    const [color, ...path] = shape.split(" ");
    return svg("path", { fill: COLORS[/** @type {keyof typeof COLORS} */ (color)], d: path.join(" ") });
  }));
}

export const LINES = {
  up: "M5 15l7-7 7 7",
  down: "M5 9l7 7 7-7",
  turnLeft: "M4 12a8 8 0 1 0 2.5-5.8L4 8.5M4 4v4.5h4.5",
  turnRight: "M20 12a8 8 0 1 1-2.5-5.8L20 8.5M20 4v4.5h-4.5",
  save: "M4 4h13l3 3v13H4zM8 4v5h7V4M8 20v-7h8v7",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
};
