// The servers that share the database, shown once there is more than one.
import { h, showEach } from "../ui/dom.js";
import { count } from "../ui/format.js";

/** @import { Overview, ServerNode } from "./page.js" */

export function nodeStrip() {
  const element = h("ul", { class: "nodes", "aria-label": "Nodes", tabindex: 0, hidden: true });
  return {
    element,
    /** @param {Overview} overview */
    show({ nodes, scripts, scripts_differ }) {
      element.hidden = nodes.length < 2;
      showEach(element, nodes.map((node) => ({ ...node, differs: scripts_differ && node.scripts !== scripts.version })), entry);
    },
  };
}

/** @param {ServerNode & { differs: boolean }} node */
function entry({ name, self, draining, version, scripts, players, zones, differs }) {
  return h("li", { class: "panel", title: `Brickyard ${version}` },
    h("div", { class: "row" }, h("strong", { class: "clipped" }, name),
      self && h("span", { class: "badge accent" }, "This node"), draining && h("span", { class: "badge" }, "Stopping")),
    h("div", { class: "row muted" }, h("span", { class: "grow clipped" }, `${count(players, "player")}, ${count(zones, "zone")}`),
      h("span", { class: differs ? "badge mono bad" : "badge mono", title: "Its scripts" }, differs ? `other scripts: ${scripts}` : scripts)));
}
