// What a character built and no longer has.
import { get, send } from "../api.js";
import { fill, h, showEach } from "../ui/dom.js";
import { count, moment } from "../ui/format.js";
import { report } from "../ui/notices.js";
import { button, empty } from "../ui/widgets.js";
import { pager } from "./pager.js";
import { picture } from "./pictures.js";

/** @typedef {{ id: string, kind: string, name: string, built: string, bricks: number, icon: string }} Work */

/** @type {Record<string, string>} */
const KINDS = { model: "Model", unfinished: "Unfinished build", rescue: "Refused save" };

/** @param {import("./types.js").Tab} tab */
export function showLostWork({ root, path, signal, onChange, ordered }) {
  const cards = h("div", { class: "lost-work" });
  const body = h("div", { class: "panel-body", tabindex: -1 }, empty("history", "Loading…"));
  const pages = pager({
    scroller: body,
    fetch: (offset) => /** @type {Promise<{ work: Work[], more: boolean }>} */ (get(`${path}/lost-work`, { offset }, signal)),
    next: ({ work }, offset) => offset + work.length,
    show({ work }) {
      showEach(cards, work, card);
      if (work.length === 0) fill(body, empty("check", "Nothing is lost. A model that is taken apart or thrown away can be had back here."));
      else if (!cards.isConnected) fill(body, cards);
    },
  });

  /** @param {Work} work */
  function card({ id, kind, name, built, bricks, icon }) {
    const title = name || (KINDS[kind] ?? "Build");
    const recover = async () => {
      const answer = await send("POST", `${path}/lost-work/${id}/recover`);
      body.focus({ preventScroll: true }); // since the card is about to go
      await ordered(answer);
    };
    return h("article", { "aria-label": title },
      picture({ icon, kind: "brick_built" }),
      h("h3", { class: "clipped", title }, title),
      h("p", { class: "muted" }, count(bricks, "brick"), h("br"), moment(built)),
      button("Recover", recover, { icon: "undo" }));
  }

  fill(root, body, pages.element);
  onChange(() => pages.refresh().catch(report));
}
