// The bar on the left: the pages, and who is logged in.
import { get, send } from "../api.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { report } from "../ui/notices.js";
import { button } from "../ui/widgets.js";

/** @import { Session } from "../pages.js" */

/**
 * @param {Session} session
 * @param {(next: Session) => void} changed
 */
export function sideBar(session, changed) {
  const isOperator = Boolean(session.account?.operator);
  const links = [
    isOperator && link("/overview", "overview", "Overview"),
    link("/properties", "brick", "Properties"),
    link("/house", "house", "House"),
    isOperator && link("/players", "players", "Players"),
    isOperator && link("/scripts", "code", "Scripts"),
    link(`/players/${session.character?.id}`, "backpack", "Backpack"),
  ].filter((each) => each !== false);

  const logOut = async () => {
    await send("DELETE", "/api/session");
    history.replaceState(null, "", "#/");
    changed(await get("/api/session"));
  };
  return {
    element: h("nav", { class: "side-bar", "aria-label": "Pages" },
      h("a", { class: "brand", href: "#/", title: `Brickyard ${session.version}` }, h("img", { src: "/static/icon.svg", alt: "" }), "Brickyard"),
      links,
      h("div", { class: "me" }, characterChoice(session, changed), button("Log out", logOut, { icon: "logout", kind: "quiet", iconOnly: true }))),

    /** @param {string} path */
    mark(path) {
      const current = links.findLast((each) => `#${path}/`.startsWith(`${each.hash}/`));
      for (const each of links) each.ariaCurrent = each === current ? "page" : null;
    },
  };
}

/**
 * @param {string} path
 * @param {import("../ui/icons.js").IconName} picture
 * @param {string} label
 */
function link(path, picture, label) {
  return h("a", { href: `#${path}` }, icon(picture), label);
}

/**
 * @param {Session} session
 * @param {(next: Session) => void} changed
 */
function characterChoice({ character, characters }, changed) {
  if (characters.length < 2) return h("span", { title: character?.name }, character?.name);
  const choice = h("select", { "aria-label": "Your character" },
    characters.map(({ id, name }) => h("option", { value: name, selected: id === character?.id }, name)));
  choice.addEventListener("change", () => send("PUT", "/api/session/character", { name: choice.value }).then(changed, report));
  return choice;
}
