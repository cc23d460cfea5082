// The page of one property: its live view, its models and its history.
import { get } from "../api.js";
import { addressOf } from "../pages.js";
import { fill, h, setText } from "../ui/dom.js";
import { poll } from "../ui/poll.js";
import { icon } from "../ui/icons.js";
import { button, empty, pageHeader } from "../ui/widgets.js";
import { downloadButton } from "./download.js";
import { historyStrip } from "./history.js";
import { modelChooser } from "./models.js";
import { pathOf, personLink, PRIVACY, titleOf } from "./property.js";
import { propertyStage } from "./stage.js";

/** @import { Page } from "../pages.js" */
/** @import { Property } from "./property.js" */

const PAUSE = 3000;

/** @param {Page} page */
export async function show(page) {
  const { root, signal, isOperator } = page;
  /** @type {Property} */
  const property = await get(pathOf(page.params.id), {}, signal);
  const stage = propertyStage({ id: property.id, signal });
  const chooser = modelChooser(stage, property, isOperator);
  const title = h("span"), description = h("span", { class: "muted property-description" }), privacy = h("span", { class: "badge" });
  const moment = h("span", { class: "badge stage-moment" });
  const download = downloadButton(`${pathOf(property.id)}/lxfml`);

  fill(root,
    pageHeader([title, description],
      h("span", { class: "muted property-owner clipped" }, "by ", personLink(property.owner, isOperator)), privacy,
      property.owner.name && h("a", { class: "button", href: addressOf("house", { owner: property.owner.name, map: property.map }) },
        icon("house"), property.mine ? "Plan a house" : "House"),
      property.keeper && download),
    h("div", { class: "property-detail grow" },
      h("div", { class: "panel property-stage" }, stage.element, moment,
        h("div", { class: "stage-tools" }, button("Show everything", () => stage.fit(), { icon: "frame", iconOnly: true })), chooser.card),
      chooser.list),
    property.keeper && historyStrip(stage, property, signal));

  /** @param {Property} now */
  function describe(now) {
    page.setTitle(titleOf(now));
    setText(title, titleOf(now));
    setText(description, now.description);
    description.title = now.description;
    setText(privacy, PRIVACY[now.privacy]);
    privacy.classList.toggle("good", now.privacy === "public");
  }
  describe(property);
  poll(signal, PAUSE, async () => describe(await get(pathOf(property.id), {}, signal)));

  stage.addEventListener("change", () => {
    const { isLive } = stage;
    setText(moment, isLive ? "Live" : `As it was at version ${stage.version}`);
    moment.classList.toggle("good", isLive);
    moment.classList.toggle("accent", !isLive);
    download.hidden = !isLive || stage.models.size === 0;
  });
  stage.addEventListener("refused", () => fill(root, empty("warning", "This property is no longer open to you.")));
}
