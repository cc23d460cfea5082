// The tip that names whatever the pointer or the keyboard is on.
import { fill, h } from "../../ui/dom.js";

const MARGIN = 8;

/**
 * Shows the label, the keys and the explanation of any element that has a data-tip.
 * @param {HTMLElement} panels
 * @param {HTMLElement} world Keys that are pressed there put the tip away, since it may cover the hints.
 */
export function tips(panels, world) {
  const tip = h("div", { class: "build-tip", role: "tooltip", id: "build-tip", hidden: true });
  /** @type {HTMLElement | null} */
  let subject = null;
  const changes = new MutationObserver(() => show(subject));

  /** @param {EventTarget | null} target */
  function show(target) {
    subject?.removeAttribute("aria-describedby");
    changes.disconnect();
    subject = target instanceof Element ? target.closest("[data-tip]") : null;
    tip.hidden = !subject?.isConnected || subject.ariaExpanded === "true";
    if (!subject || tip.hidden) return;
    const { tip: text, keys, name } = subject.dataset;
    fill(tip, h("strong", {}, name ?? subject.ariaLabel, keys && h("kbd", {}, keys)), text && h("p", {}, text));
    subject.setAttribute("aria-describedby", tip.id);
    changes.observe(subject, { attributeFilter: ["data-tip", "data-name", "aria-label", "aria-expanded"] });
    place(tip, subject);
  }

  panels.addEventListener("pointerover", (event) => show(event.target));
  panels.addEventListener("pointerout", () => show(null));
  panels.addEventListener("focusin", (event) => show(event.target));
  panels.addEventListener("focusout", () => show(null));
  world.addEventListener("keydown", () => show(null));
  return tip;
}

/**
 * Beside a column of buttons, and otherwise on the side of the window's middle, clear of the other cards.
 * @param {HTMLElement} tip
 * @param {HTMLElement} subject
 */
function place(tip, subject) {
  const box = subject.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = tip;
  const column = subject.closest("[aria-orientation=vertical]")?.getBoundingClientRect();
  const shelf = subject.closest(".build-catalog")?.getBoundingClientRect() ?? box;
  const [left, top] = column
    ? [column.right + MARGIN, box.top + (box.height - height) / 2]
    : [box.left + (box.width - width) / 2, box.top < innerHeight / 2 ? box.bottom + 2 * MARGIN : shelf.top - height - MARGIN];
  tip.style.left = `${Math.max(MARGIN, Math.min(left, innerWidth - width - MARGIN))}px`;
  tip.style.top = `${Math.max(MARGIN, Math.min(top, innerHeight - height - MARGIN))}px`;
}
