// The lines of a script around a fault.
import { h } from "../ui/dom.js";

/** @typedef {{ file: string, built_in: boolean, line: number, first: number, lines: string[] }} Source */

/** @param {Source} source */
export function sourceView(source) {
  return h("figure", { class: "script-source" },
    h("figcaption", { class: "row" },
      h("code", { class: "clipped" }, `${source.file}:${source.line}`),
      h("span", { class: "badge" }, source.built_in ? "built in" : "your file")),
    numberedLines(source.lines, source.first, source.line));
}

/**
 * @param {string[]} lines
 * @param {number} first The number of the first.
 * @param {number} faulty The number of the one to mark.
 */
export function numberedLines(lines, first, faulty) {
  return h("pre", { class: "script-lines" }, lines.map((text, i) => (
    h(first + i === faulty ? "mark" : "span", { "data-line": first + i }, `${text}\n`))));
}
