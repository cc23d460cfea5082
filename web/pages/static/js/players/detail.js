// One character. It is also each player's own backpack, without the operator's parts.
import { ApiError, get, send } from "../api.js";
import { fill, h, showEach } from "../ui/dom.js";
import { ago, number } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { confirm, report, toast } from "../ui/notices.js";
import { poll, sleep } from "../ui/poll.js";
import { button, empty, pageHeader, tabs } from "../ui/widgets.js";
import { showBags } from "./bags.js";
import { openGiveDialog } from "./give.js";
import { showLedger } from "./ledger.js";
import { showLostWork } from "./lost_work.js";
import { showMessages } from "./messages.js";
import { avatar, badges, picture } from "./pictures.js";
import { uploader } from "./upload.js";

/** @import { Holdings, Player, Tab } from "./types.js" */

const REFRESH = 2000;
const TABS = [
  { name: "bags", label: "Bags", show: showBags },
  { name: "ledger", label: "Ledger", show: showLedger },
  { name: "lost-work", label: "Lost work", show: showLostWork },
  { name: "messages", label: "Messages", show: showMessages, operators: true },
];

/** @param {import("../pages.js").Page} page */
export async function show({ root, params, signal, session, isOperator, setTitle }) {
  const offered = TABS.filter((tab) => isOperator || !tab.operators);
  const current = offered.find((tab) => tab.name === (params.tab ?? "bags"));
  if (!current) throw new ApiError("not_found", "There is no such page.");
  const path = `/api/players/${params.id}`;
  const isOwn = session.characters.some((own) => own.id === params.id);
  fill(root, empty("backpack", "Loading…"));
  const holdings = await follow(path, signal);
  const { player } = holdings.latest();
  setTitle(player.name);

  /** @type {Tab} */
  const tab = {
    root: h("section", { class: "panel", "aria-label": current.label }), path, signal, onChange: holdings.onChange,
    async ordered({ lines }) {
      toast(lines.join(" ") || "Done.");
      await holdings.refresh();
    },
  };
  fill(root,
    pageHeader(player.name,
      isOwn && uploader(root, tab),
      isOperator && button("Give", () => openGiveDialog(player, tab), { icon: "plus" }),
      ...(isOperator && !isOwn ? sanctions(player, tab) : [])),
    tabs(offered.map(({ name, label }) => ({ label, href: `#/players/${params.id}/${name}`, current: name === current.name }))),
    h("div", { class: "player grow" }, tab.root, summary(tab)));
  current.show(tab);
  await sleep(REFRESH);
  await poll(signal, REFRESH, holdings.refresh, (error) => fill(root, empty("warning", error.message)));
}

/**
 * Reads a player's holdings, and tells listeners when a refresh finds them changed.
 * @param {string} path
 * @param {AbortSignal} signal
 */
async function follow(path, signal) {
  /** @type {Holdings} */
  let latest = await get(path, {}, signal);
  let asked = 0;
  /** @type {((holdings: Holdings) => void)[]} */
  const listeners = [];
  return {
    latest: () => latest,
    /** @type {Tab["onChange"]} */
    onChange(listener) {
      listeners.push(listener);
      listener(latest);
    },
    async refresh() {
      const request = ++asked;
      const fresh = await get(path, {}, signal);
      if (request !== asked || JSON.stringify(fresh) === JSON.stringify(latest)) return;
      latest = fresh;
      listeners.forEach((listener) => listener(fresh));
    },
  };
}

/**
 * @param {Player} player
 * @param {Tab} tab
 */
function sanctions({ name, account }, { path, onChange, ordered }) {
  /**
   * @param {string} action
   * @param {string} text
   * @param {string} route
   */
  const asking = (action, text, route) => async () => {
    if (await confirm({ title: `${action} ${name}?`, text, action })) await ordered(await send("POST", `${path}/${route}`));
  };
  const kick = button("Kick", asking("Kick", "They are disconnected, and can log in again.", "kick"));
  const ban = button("Ban", asking("Ban", `Nobody can log in as ${account} until the ban is lifted. Their things are kept.`, "ban"), { kind: "danger" });
  const lift = button("Lift ban", () => send("DELETE", `${path}/ban`).then(ordered, report));
  onChange(({ player }) => {
    const hadFocus = document.activeElement === ban || document.activeElement === lift;
    [kick.disabled, ban.hidden, lift.hidden] = [!player.playing, player.banned, !player.banned];
    if (hadFocus) (player.banned ? lift : ban).focus();
  });
  return [kick, ban, lift];
}

/** @param {Tab} tab */
function summary({ onChange }) {
  const who = h("div");
  const owned = h("div", { class: "owned" });
  const none = h("p", { class: "muted" }, "None claimed yet.");
  onChange(({ player, properties }) => {
    showEach(who, [player], portrait);
    showEach(owned, properties, ({ id, name, map_name }) =>
      h("a", { class: "row", href: `#/properties/${id}`, title: map_name }, icon("house"), h("span", { class: "clipped" }, name || map_name)));
    none.hidden = properties.length > 0;
  });
  return h("aside", { class: "panel player-summary" }, h("div", { class: "panel-body" }, who, h("h2", {}, "Properties"), owned, none));
}

/** @param {Player} player */
function portrait(player) {
  return h("div", { class: "portrait" },
    avatar(player),
    h("div", { class: "row" }, badges(player)),
    h("div", { class: "row purse", title: "Coins" }, picture({ icon: "", kind: "coins" }), number(player.coins)),
    h("dl", {},
      h("dt", {}, "Account"), h("dd", { class: "clipped" }, player.account),
      h("dt", {}, "Last played"), h("dd", {}, player.last_login ? ago(player.last_login) : "never")));
}
