// The cost bar, and its breakdown.
import { h, showEach } from "../../ui/dom.js";
import { count, number } from "../../ui/format.js";
import { image } from "./image.js";

/** @import { Editor } from "../editor.js" */
/** @typedef {{ lot: number, name: string, bill: number, salvage: number, delivered: number, due: number }} Line */

const MOST_IN_A_LINE = 10;
const MOST_SHOWN = 2 * MOST_IN_A_LINE;
const TERMS = /** @type {const} */ (["bill", "salvage", "delivered", "due"]);

/** @param {Editor} editor */
export function cost(editor) {
  const { draft } = editor;
  const button = h("button", { type: "button", class: "build-cost", "aria-label": "Cost" });
  const [body, foot, limits] = [h("tbody"), h("tfoot"), h("div", { class: "build-limits" })];
  const table = h("table", {},
    h("thead", {}, h("tr", {}, h("th", {}, "Material"), ["Bill", "Salvage", "Delivered", "Due"].map((term) => h("th", { class: "number" }, term)))), body, foot);
  const list = h("section", { class: "build-panel build-drop build-breakdown", "aria-label": "Breakdown" }, h("div", { tabindex: 0 }, table), limits);

  editor.watch(() => {
    const { report, house } = draft;
    const lines = report.materials.toSorted((a, b) => b.due - a.due || a.lot - b.lot);
    const total = (/** @type {typeof TERMS[number]} */ term) => lines.reduce((sum, line) => sum + line[term], 0);
    const furniture = report.furniture.reduce((sum, need) => sum + need.used, 0);
    const isTooLarge = report.pieces > house.limits.pieces || furniture > house.limits.furniture;
    const due = lines.filter((line) => line.due > 0);
    const shown = due.length > MOST_SHOWN ? due.slice(0, MOST_SHOWN - 1) : due;
    const rest = due.length === 0 ? [isTooLarge ? "Too large to price" : "Nothing to build"] : shown === due ? [] : [`+${due.length - shown.length} more`];
    showEach(button, [...shown, ...rest], (line) => (typeof line === "string" ? h("span", { class: "muted" }, line) : chip(line)));
    button.classList.toggle("two-lines", due.length > MOST_IN_A_LINE);
    button.classList.toggle("lagging", !draft.isChecked);
    button.dataset.tip = `${count(total("due"), "brick")} to deliver. Click for the breakdown.`;

    table.hidden = lines.length === 0;
    showEach(body, lines, (line) => row([itemPicture(line), line.name], TERMS.map((term) => line[term])));
    showEach(foot, [TERMS.map(total)], (totals) => row("In all", totals));
    showEach(limits, [
      { name: "Pieces", used: report.pieces, most: house.limits.pieces },
      { name: "Furniture", used: furniture, most: house.limits.furniture },
    ], gauge);
  });
  return { button, list };
}

/** @param {Line} line */
function itemPicture({ lot }) {
  return image(`/api/items/${lot}/icon`);
}

/** @param {Line} line */
function chip(line) {
  return h("span", { "data-name": line.name, "data-tip": `${number(line.due)} to deliver. Click for the breakdown.` }, itemPicture(line), number(line.due));
}

/**
 * @param {import("../../ui/dom.js").Child} name
 * @param {number[]} figures
 */
function row(name, figures) {
  return h("tr", {}, h("td", {}, h("span", { class: "row" }, name)),
    figures.map((figure) => h("td", { class: figure ? "number" : "number muted" }, figure ? number(figure) : "–")));
}

/** @param {{ name: string, used: number, most: number }} limit */
function gauge({ name, used, most }) {
  return h("label", { class: used > most ? "bad" : "" }, name, h("span", { class: "number" }, `${number(used)} of ${number(most)}`),
    h("progress", { value: used, max: most }));
}
