// The parts that pages share. css/base.css has their looks, and a few classes that need no function.
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { report } from "./notices.js";

/** @import { Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */

/**
 * A button that takes no second click while its action is under way, and shows why that failed.
 * @param {string} label
 * @param {() => unknown} action
 * @param {{ icon?: IconName, kind?: "primary" | "danger" | "quiet", iconOnly?: boolean }} [options]
 */
export function button(label, action, options = {}) {
  const element = h("button", { type: "button", class: options.kind, ...(options.iconOnly && { title: label, "aria-label": label }) },
    options.icon && icon(options.icon), !options.iconOnly && label);
  element.addEventListener("click", () => whileBusy(element, action).catch(report));
  return element;
}

/**
 * Runs an action unless the element's last one is still under way. Disabling it would take its focus.
 * @param {HTMLElement} element
 * @param {() => unknown} action
 */
export async function whileBusy(element, action) {
  if (element.ariaBusy) return;
  element.ariaBusy = "true";
  try {
    await action();
  } finally {
    element.ariaBusy = null;
  }
}

/**
 * A panel whose body scrolls.
 * @param {{ title: string, actions?: Child, class?: string }} options
 * @param {...Child} content
 */
export function panel(options, ...content) {
  return h("section", { class: `panel ${options.class ?? ""}`, "aria-label": options.title },
    h("header", {}, h("h2", {}, options.title), options.actions),
    h("div", { class: "panel-body" }, ...content));
}

/**
 * The line at the top of a page, with its title on the left.
 * @param {Child} title
 * @param {...Child} actions
 */
export function pageHeader(title, ...actions) {
  return h("header", { class: "page-header" }, h("h1", {}, title), ...actions);
}

/**
 * What stands in for a list that has nothing in it.
 * @param {IconName} picture
 * @param {...Child} text
 */
export function empty(picture, ...text) {
  return h("div", { class: "empty" }, icon(picture), h("p", {}, ...text));
}

/**
 * A search field that reports its text once typing pauses.
 * @param {string} label
 * @param {(text: string) => unknown} changed
 */
export function searchField(label, changed) {
  let timer = 0;
  const input = h("input", { type: "search", placeholder: label, "aria-label": label, maxlength: 100 });
  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(() => changed(input.value.trim()), 150);
  });
  return h("label", { class: "search" }, icon("search"), input);
}

/** A tab is a page of its own, built anew. This lets its link have the focus back. */
let followedTab = "";

/**
 * A row of links to the parts of a page.
 * @param {{ label: Child, href: string, current: boolean }[]} links
 */
export function tabs(links) {
  return h("div", { class: "tabs" }, links.map(({ label, href, current }) => {
    const link = h("a", { href, "aria-current": current && "page", onclick: () => (followedTab = href) }, label);
    if (current && href === followedTab) {
      followedTab = "";
      queueMicrotask(() => document.activeElement?.matches("main") && link.focus());
    }
    return link;
  }));
}
