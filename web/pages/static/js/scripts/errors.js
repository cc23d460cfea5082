// Recent failed actions, with the lines that raised them.
import { get } from "../api.js";
import { fill, h, setText } from "../ui/dom.js";
import { ago, count, moment } from "../ui/format.js";
import { empty, panel } from "../ui/widgets.js";
import { sourceView } from "./source.js";

/** @import { Page } from "../pages.js" */
/** @import { Tab } from "./page.js" */

/**
 * @typedef {object} ScriptError
 * @property {number} number
 * @property {number} count
 * @property {string} first
 * @property {string} last
 * @property {string} action
 * @property {string} message
 * @property {string} player
 * @property {string} zone
 * @property {string} property
 * @property {string} version
 * @property {string} traceback
 * @property {import("./source.js").Source} [source]
 */

/**
 * @param {Page} page
 * @returns {Tab}
 */
export function errorsTab({ signal }) {
  const list = h("div", { class: "script-errors" });
  const nothing = h("div", { class: "empty" }, "Loading…");
  /** @type {Map<string, ReturnType<typeof errorView>>} */
  const views = new Map();
  /** @type {{ errors: ScriptError[], total: number } | undefined} */
  let known;
  let knownAt = "";

  return {
    element: panel({ title: "Failed actions, each undone", class: "grow" }, nothing, list),
    async refresh(status) {
      const now = `${status.loaded} ${status.error_count}`;
      if (now !== knownAt) {
        known = await get("/api/scripts/errors", {}, signal);
        knownAt = now;
        fill(nothing, empty("check", "No script has failed since the server started."));
      }
      const errors = new Map(known?.errors.map((error) => [`${error.number} ${error.first}`, error]));
      nothing.hidden = errors.size > 0;
      for (const [key, view] of views) {
        if (errors.has(key)) continue;
        view.element.remove();
        views.delete(key);
      }
      // A repeat stays where it is, so that nothing moves under the reader.
      for (const [key, error] of [...errors].reverse()) {
        const view = views.get(key) ?? errorView(error, error === known?.errors[0] && !list.querySelector("[open]"));
        if (!views.has(key)) list.prepend(view.element);
        views.set(key, view);
        view.show(error, status.version);
      }
    },
  };
}

/**
 * @param {ScriptError} error
 * @param {boolean} open
 */
function errorView(error, open) {
  const message = h("code", { class: "grow" });
  const times = h("span", { class: "badge bad" });
  const about = h("span");
  const zone = h("a");
  const versions = h("span", { class: "badge" }, `version ${error.version}, no longer live`);
  const when = h("p", { class: "muted" });
  const traceback = h("pre", { class: "muted" });
  const element = h("details", { class: "script-entry", open },
    h("summary", {}, h("span", { class: "row" }, message, times), h("span", { class: "row muted" }, about, zone, versions)),
    error.source && sourceView(error.source), traceback, when);
  return {
    element,
    /**
     * @param {ScriptError} latest
     * @param {string} liveVersion
     */
    show(latest, liveVersion) {
      setText(message, latest.message);
      setText(times, count(latest.count, "time"));
      setText(about, `${[ago(latest.last), latest.action, latest.player].filter(Boolean).join(" · ")} ·`);
      setText(zone, latest.zone === "world" ? "the world" : `zone ${latest.zone}`);
      if (latest.property === "0") zone.removeAttribute("href");
      else zone.href = `#/properties/${latest.property}`;
      versions.hidden = !latest.version || latest.version === liveVersion;
      setText(traceback, latest.traceback);
      setText(when, latest.count > 1 ? `From ${moment(latest.first)} to ${moment(latest.last)}` : moment(latest.last));
    },
  };
}
