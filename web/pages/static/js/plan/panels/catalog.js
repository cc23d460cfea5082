// The catalog: rows of cards that scroll sideways.
import { fill, h, setText } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { art } from "./art.js";
import { linesOf } from "./cards.js";
import { control, placeTabStop, setDead, walkable } from "./controls.js";
import { image } from "./image.js";
import { pictureOf } from "./pictures.js";

/** @import { Editor } from "../editor.js" */
/** @import { Card } from "./cards.js" */

const PICTURE_SIZE = 128;
const PAGE_SHARE = 0.8;
const WHEEL_LINE = 32;

/**
 * @param {Editor} editor
 * @param {AbortSignal} signal
 */
export function catalog(editor, signal) {
  const element = h("section", { class: "build-panel build-catalog", "aria-label": "Catalog" });
  /** @type {Map<string, CardRow>} */
  const rows = new Map();
  const sizes = new ResizeObserver(() => rows.forEach((row) => row.markEnds()));
  sizes.observe(element);
  signal.addEventListener("abort", () => sizes.disconnect());
  const lineElements = [0, 1].map(() => element.appendChild(h("div", { class: "build-line" })));

  editor.watch(() => {
    const lines = linesOf(editor);
    element.hidden = lines.length === 0;
    const shown = lineElements.flatMap((lineElement, i) => {
      const line = (lines[i] ?? []).map(({ label, cards }) => {
        const row = rows.get(label) ?? new CardRow(editor, label);
        rows.set(label, row);
        row.show(cards);
        return row;
      });
      arrange(lineElement, line.map((row) => row.element));
      return line;
    });
    shown.forEach((row) => row.settle());
  });
  return element;
}

/**
 * Gives an element these children, without moving any that are in place: that would take their focus.
 * @param {Element} element
 * @param {Element[]} children
 */
function arrange(element, children) {
  for (const child of [...element.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, i) => element.children[i] !== child && element.insertBefore(child, element.children[i] ?? null));
}

class CardRow {
  /** @type {Map<string, ReturnType<typeof cardButton>>} */
  #cards = new Map();
  /** A browser forgets how far an element was scrolled when that leaves the page. */
  #place = 0;
  /** @type {Element | null} */
  #chosen = null;
  #editor;
  #track;
  #arrows;

  /**
   * @param {Editor} editor
   * @param {string} label
   */
  constructor(editor, label) {
    this.#editor = editor;
    const track = (this.#track = walkable(h("div", { class: "build-track", role: "toolbar", "aria-label": label })));
    this.#arrows = [-1, 1].map((way) => h("button", {
      type: "button", class: "build-pager", tabindex: -1, "aria-label": `${label}: ${way < 0 ? "back" : "more"}`,
      onclick: () => track.scrollBy({
        left: way * PAGE_SHARE * track.clientWidth,
        behavior: matchMedia("(prefers-reduced-motion)").matches ? "instant" : "smooth",
      }),
    }, icon(way < 0 ? "left" : "right")));
    this.element = h("div", { class: "build-row" }, this.#arrows[0], track, this.#arrows[1]);
    this.element.addEventListener("wheel", (event) => {
      event.preventDefault();
      const distance = Math.abs(event.deltaX) > Math.abs(event.deltaY) ? event.deltaX : event.deltaY;
      track.scrollLeft += distance * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE);
    }, { passive: false });
    track.addEventListener("scroll", () => {
      if (track.isConnected) this.#place = track.scrollLeft;
      this.markEnds();
    });
  }

  /** @param {Card[]} cards */
  show(cards) {
    if (this.#track.isConnected) this.#place = this.#track.scrollLeft;
    arrange(this.#track, cards.map((card, i) => {
      const key = `${i} ${card.label}`;
      const button = this.#cards.get(key) ?? cardButton(this.#editor, card);
      this.#cards.set(key, button);
      button.update(card);
      return button.element;
    }));
    this.element.style.setProperty("--cards", String(cards.length));
    placeTabStop(this.#track);
  }

  /** Once it is on the page: goes back to its place, or to a card that has just been chosen. */
  settle() {
    this.markEnds();
    if (this.#track.scrollLeft !== this.#place) this.#track.scrollLeft = this.#place;
    const chosen = this.#track.querySelector("[aria-pressed=true]");
    if (chosen !== this.#chosen) chosen?.scrollIntoView({ block: "nearest", inline: "nearest" });
    this.#chosen = chosen;
    this.markEnds();
  }

  markEnds() {
    const { scrollLeft, scrollWidth, clientWidth } = this.#track;
    setDead(this.#arrows[0], scrollLeft < 1);
    setDead(this.#arrows[1], scrollLeft > scrollWidth - clientWidth - 1);
  }
}

/**
 * @param {Editor} editor
 * @param {Card} card
 */
function cardButton(editor, card) {
  const picture = h("span", { class: "build-picture" }, card.art && art(card.art));
  const left = h("span", { class: "build-count" });
  const element = control({ label: card.label, class: "build-card" }, () => card.action(), picture, card.caption && h("small", {}, card.caption), left);
  return {
    element,
    /** @param {Card} next */
    update(next) {
      card = next;
      const address = card.piece && pictureOf(editor, card.piece, PICTURE_SIZE);
      if (address && picture.querySelector("img")?.dataset.address !== address) fill(picture, image(address));
      element.ariaPressed = card.chosen === undefined ? null : String(card.chosen);
      element.dataset.tip = card.tip ?? "";
      element.classList.toggle("greyed", Boolean(card.greyed));
      setText(left, String(card.left ?? "").replace("-", "−"));
      left.classList.toggle("short", (card.left ?? 0) < 0);
      left.classList.toggle("none", card.left === 0);
    },
  };
}
