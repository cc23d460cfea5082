// The page of properties: a search, and a card with a picture for each.
import { ApiError, get, url } from "../api.js";
import { fill, h, setText, showEach } from "../ui/dom.js";
import { ago, number } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { poll } from "../ui/poll.js";
import { button, empty, pageHeader, searchField } from "../ui/widgets.js";
import { pathOf, PRIVACY, sizeOf, titleOf } from "./property.js";

/** @import { Page } from "../pages.js" */
/** @import { Property } from "./property.js" */

const PAGE = 24;
const PAUSE = 2000;
const FILTERS = { all: "All", mine: "Mine", public: "Public" };

/** @param {Page} page */
export function show({ root, signal }) {
  const query = { search: "", filter: "all", offset: 0 };
  const grid = h("div", { class: "property-cards" });
  const notice = h("div", { class: "grow" }, empty("house", "Loading…"));
  const scroller = h("div", { class: "property-list grow" }, grid, notice);
  const range = h("span", { class: "muted" });
  const earlier = button("Previous", () => ask({ offset: query.offset - PAGE }), { icon: "left", iconOnly: true });
  const later = button("Next", () => ask({ offset: query.offset + PAGE }), { icon: "right", iconOnly: true });
  const pager = h("div", { class: "row property-pager", hidden: true }, earlier, range, later);
  const filters = Object.entries(FILTERS).map(([filter, label]) =>
    h("button", { type: "button", value: filter, onclick: () => ask({ filter, offset: 0 }) }, label));
  fill(root,
    pageHeader("Properties", h("div", { class: "row", role: "group", "aria-label": "Which properties" }, filters),
      searchField("Search names and owners", (search) => ask({ search, offset: 0 }))),
    scroller, pager);

  /** @type {Map<string, ReturnType<typeof card>>} */
  let cards = new Map();
  let asking = new AbortController();
  ask({});

  /** @param {Partial<typeof query>} change */
  function ask(change) {
    Object.assign(query, change);
    for (const filter of filters) filter.ariaPressed = String(filter.value === query.filter);
    asking.abort();
    asking = new AbortController();
    const asked = AbortSignal.any([signal, asking.signal]);
    let isFresh = true;
    poll(asked, PAUSE, async () => {
      try {
        showCards(await get("/api/properties", { ...query, limit: PAGE }, asked), isFresh);
        isFresh = false;
      } catch (error) {
        if (isFresh && error instanceof ApiError) {
          fill(grid);
          fill(notice, empty("warning", error.message)).hidden = false;
        }
        throw error;
      }
    });
  }

  /**
   * @param {{ properties: Property[], more: boolean }} list
   * @param {boolean} isFresh Otherwise the cards keep their order, so that none moves from under the pointer.
   */
  function showCards({ properties, more }, isFresh) {
    const order = isFresh ? [] : [...cards.keys()];
    const place = (/** @type {Property} */ property) => (order.indexOf(property.id) + 1) || PAGE + 1;
    properties.sort((a, b) => place(a) - place(b));
    cards = new Map(properties.map((property) => {
      const kept = cards.get(property.id) ?? card(property.id);
      kept.update(property);
      return [property.id, kept];
    }));
    showEach(grid, [...cards.keys()], (id) => /** @type {ReturnType<typeof card>} */ (cards.get(id)).element);
    if (isFresh) scroller.scrollTop = 0;

    notice.hidden = properties.length > 0;
    if (!notice.hidden) fill(notice, query.search ? empty("search", "No property matches.") : empty("house", "No properties to show yet."));
    pager.hidden = !more && query.offset === 0;
    earlier.disabled = query.offset === 0;
    later.disabled = !more;
    setText(range, properties.length ? `${number(query.offset + 1)} to ${number(query.offset + properties.length)}` : "");
  }
}

/** @param {string} id */
function card(id) {
  const picture = h("img", { alt: "", loading: "lazy", hidden: true });
  picture.addEventListener("load", () => picture.classList.add("loaded"));
  picture.addEventListener("error", () => picture.removeAttribute("src")); // so the next refresh tries again
  const title = h("h2", { class: "clipped grow" }), privacy = h("span", { class: "badge" });
  const owner = h("span", { class: "clipped grow" }), changed = h("span"), size = h("div", { class: "muted clipped" });
  const element = h("a", { class: "property-card", href: `#/properties/${id}` },
    h("div", { class: "property-picture" }, picture, icon("brick")),
    h("div", { class: "property-words" }, h("div", { class: "row" }, title, privacy), h("div", { class: "row muted" }, owner, changed), size));

  /** @param {Property} property */
  function update(property) {
    const address = url(`${pathOf(id)}/picture`, { version: property.version });
    picture.hidden = property.models === 0;
    if (property.models && picture.getAttribute("src") !== address) picture.src = address;
    element.title = property.description;
    setText(title, titleOf(property));
    setText(privacy, PRIVACY[property.privacy]);
    privacy.classList.toggle("good", property.privacy === "public");
    setText(owner, property.owner.name);
    setText(changed, property.changed ? ago(property.changed) : "");
    setText(size, property.models ? sizeOf(property) : "Nothing built yet");
  }
  return { element, update };
}
