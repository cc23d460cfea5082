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
      const all = now.nodes.length > 1 ? now.nodes : [now];
      players.show(number(sum(all, "players")), `server up ${duration((Date.now() - Date.parse(now.started)) / 1000)}`, seconds.map((s) => s.players));
      zones.show(number(sum(all, "zones")), all.length > 1 ? `loaded on ${all.length} nodes` : "loaded", seconds.map((s) => s.zones));
      commits.show(...commitTime(seconds, now.failing), seconds.map((s) => (s.batches ? s.commit_ms / s.batches : 0)), now.failing);
      const lately = sum(seconds, "errors");
      errors.show(number(scripts.error_count), lately ? `${number(lately)} in two minutes` : "since the start", seconds.map((s) => s.errors), lately > 0);
      const alarm = scripts.reload_error ? "the last edit was refused" : now.scripts_differ ? "the nodes' scripts differ" : "";
      version.show(scripts.version, alarm || `loaded ${ago(scripts.loaded)}`, [], alarm !== "");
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
  return [`${(sum(seconds, "commit_ms") / batches).toFixed(1)} ms`, `mean; worst ${Math.ceil(slowest)} ms`];
}

/**
 * @template {string} Field
 * @param {Record<Field, number>[]} list
 * @param {Field} field
 */
function sum(list, field) {
  return list.reduce((total, each) => total + each[field], 0);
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
