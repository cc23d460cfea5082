// The row of figures, each with its last two minutes.
import { h, setText, svg } from "../ui/dom.js";
import { ago, duration, number } from "../ui/format.js";

/** @import { Overview, Second } from "./page.js" */

export function figures() {
  const players = figure("Players", "#/players");
  const zones = figure("Zones", "#/properties");
  const commits = figure("Commit time");
  const errors = figure("Script errors", "#/scripts/errors");
  const version = figure("Live scripts", "#/scripts");
  return {
    element: h("div", { class: "figures" }, [players, zones, commits, errors, version].map((each) => each.element)),

    /** @param {Overview} overview */
    show({ seconds, scripts, ...now }) {
      players.show(number(now.players), `server up ${duration((Date.now() - Date.parse(now.started)) / 1000)}`, seconds.map((s) => s.players));
      zones.show(number(now.zones), "loaded", seconds.map((s) => s.zones));
      commits.show(...commitTime(seconds, now.failing), seconds.map((s) => (s.batches ? s.commit_ms / s.batches : 0)), now.failing);
      const lately = sum(seconds, "errors");
      errors.show(number(scripts.error_count), lately ? `${number(lately)} in two minutes` : "since the start", seconds.map((s) => s.errors), lately > 0);
      const isRefused = scripts.reload_error !== "";
      version.show(scripts.version, isRefused ? "the last edit was refused" : `loaded ${ago(scripts.loaded)}`, [], isRefused);
    },
  };
}

/**
 * @param {Second[]} seconds
 * @param {boolean} isFailing
 * @returns {[string, string]}
 */
function commitTime(seconds, isFailing) {
  const batches = sum(seconds, "batches");
  if (isFailing) return ["Failing", "nothing is being stored"];
  if (!batches) return ["–", "nothing to store lately"];
  const slowest = Math.max(...seconds.map((s) => s.slowest_commit_ms));
  return [`${(sum(seconds, "commit_ms") / batches).toFixed(1)} ms`, `mean; the worst took ${Math.ceil(slowest)} ms`];
}

/**
 * @param {Second[]} seconds
 * @param {keyof Second} field
 */
function sum(seconds, field) {
  return seconds.reduce((total, second) => total + second[field], 0);
}

/**
 * @param {string} label
 * @param {string} [href]
 */
function figure(label, href) {
  const value = h("strong", { class: "clipped" }, "…"), note = h("small", { class: "clipped" }, "\u00a0");
  const area = svg("path", {}), line = svg("polyline", {});
  const element = h(href ? "a" : "div", { class: "panel figure", href }, h("span", { class: "muted" }, label), value, note,
    svg("svg", { class: "trend", viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" }, area, line));
  return {
    element,
    /**
     * @param {string} text
     * @param {string} detail
     * @param {number[]} trend
     */
    show(text, detail, trend, isAlarming = false) {
      setText(value, text);
      setText(note, detail);
      element.classList.toggle("alarm", isAlarming);
      const top = Math.max(...trend) || 1, step = 100 / Math.max(1, trend.length - 1);
      const points = trend.map((amount, i) => `${i * step},${96 - (amount / top) * 88}`).join(" ");
      line.setAttribute("points", points);
      area.setAttribute("d", points && `M0,100 L${points} V100z`);
    },
  };
}
