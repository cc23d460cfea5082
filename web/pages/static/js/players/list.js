// Every character on the server, for operators.
import { get } from "../api.js";
import { fill, h, setText, showEach } from "../ui/dom.js";
import { ago, moment, number } from "../ui/format.js";
import { report } from "../ui/notices.js";
import { poll } from "../ui/poll.js";
import { empty, pageHeader, searchField } from "../ui/widgets.js";
import { pager } from "./pager.js";
import { avatar, badges } from "./pictures.js";

/** @import { Player } from "./types.js" */

/** @param {import("../pages.js").Page} page */
export async function show({ root, signal }) {
  let text = "";
  const rows = h("tbody");
  const table = h("table", { class: "roll" },
    h("thead", {}, h("tr", {},
      h("th", {}, "Character"), h("th", {}, "Account"), h("th", {}, "Status"), h("th", { class: "number" }, "Coins"), h("th", {}, "Last played"))),
    rows);
  const words = h("span", {}, "Loading…");
  const nobody = empty("players", words);
  const body = h("div", { class: "panel-body" }, nobody);
  const pages = pager({
    scroller: body,
    fetch: (offset) => /** @type {Promise<{ players: Player[], more: boolean }>} */ (get("/api/players", { search: text, offset }, signal)),
    next: ({ players }, offset) => offset + players.length,
    show({ players }) {
      showEach(rows, players.map((player) => ({ player, seen: player.last_login ? ago(player.last_login) : "never" })), row);
      setText(words, "No character or account has that in its name.");
      const wanted = players.length ? table : nobody;
      if (!wanted.isConnected) fill(body, wanted);
    },
  });
  const search = searchField("Search players", (typed) => {
    text = typed;
    pages.restart();
  });
  fill(root, pageHeader("Players", search), h("section", { class: "panel grow", "aria-label": "Players" }, body, pages.element));
  await poll(signal, 3000, pages.refresh, report);
}

/** @param {{ player: Player, seen: string }} entry */
function row({ player, seen }) {
  return h("tr", {},
    h("td", {}, h("a", { class: "row", href: `#/players/${player.id}` }, avatar(player), h("span", { class: "clipped" }, player.name))),
    h("td", { class: "muted clipped" }, player.account),
    h("td", {}, h("div", { class: "row" }, badges(player))),
    h("td", { class: "number" }, number(player.coins)),
    h("td", { class: "muted", title: player.last_login && moment(player.last_login) }, seen));
}
