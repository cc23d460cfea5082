// The Scripts page: the state of the live scripts, beside one of five tabs.
import { ApiError, get } from "../api.js";
import { h, setText } from "../ui/dom.js";
import { number } from "../ui/format.js";
import { report } from "../ui/notices.js";
import { poll } from "../ui/poll.js";
import { pageHeader, tabs } from "../ui/widgets.js";
import { changesTab } from "./changes.js";
import { errorsTab } from "./errors.js";
import { promptTab } from "./prompt.js";
import { rulesTab } from "./rules.js";
import { specsTab } from "./specs.js";
import { statusView } from "./status.js";

/** @import { Page } from "../pages.js" */
/** @import { Status } from "./status.js" */

/**
 * @typedef {object} Tab
 * @property {HTMLElement} element
 * @property {(status: Status) => unknown} [refresh] Is called at each poll.
 */

/** @type {Record<string, { title: string, make: (page: Page) => Tab }>} */
const TABS = {
  rules: { title: "Rules", make: rulesTab },
  changes: { title: "Changes", make: changesTab },
  errors: { title: "Errors", make: errorsTab },
  specs: { title: "Specs", make: specsTab },
  prompt: { title: "Prompt", make: promptTab },
};

/** @param {Page} page */
export function show(page) {
  const name = page.params.tab ?? "rules";
  if (!Object.hasOwn(TABS, name)) throw new ApiError("not_found", "There is no such page.");
  page.setTitle(`${TABS[name].title} · Scripts`);
  const tab = TABS[name].make(page);
  const status = statusView();
  const errorCount = h("span", { class: "badge bad", hidden: true });
  const links = Object.entries(TABS).map(([key, { title }]) => (
    { label: [title, key === "errors" && errorCount], href: `#/scripts/${key}`, current: key === name }));

  page.root.append(pageHeader("Scripts"), tabs(links),
    h("div", { class: "scripts grow" }, h("div", { class: "scripts-main" }, status.refusal, tab.element), status.panel));
  page.root.querySelector("textarea")?.focus();

  poll(page.signal, 500, async () => {
    /** @type {Status} */
    const now = await get("/api/scripts", {}, page.signal);
    status.show(now);
    errorCount.hidden = now.error_count === 0;
    setText(errorCount, number(now.error_count));
    await tab.refresh?.(now);
  }, report);
}
