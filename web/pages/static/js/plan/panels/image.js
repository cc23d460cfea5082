// Pictures that take turns. A browser has six connections to a server, and a stroke must not wait behind a row of cards.
import { h } from "../../ui/dom.js";

const MOST_AT_ONCE = 3;

/** @type {Set<HTMLImageElement>} In sight, and not asked for yet. */
const waiting = new Set();
/** @type {Set<string>} Addresses that the browser has had, and answers by itself. */
const fetched = new Set();
let underWay = 0;

const sight = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (!(target instanceof HTMLImageElement) || target.src) continue;
    if (isIntersecting) waiting.add(target);
    else waiting.delete(target);
  }
  fetchNext();
});

/**
 * A picture that is fetched once it is in sight. Its place stays empty if it cannot be had.
 * @param {string} address
 */
export function image(address) {
  const element = h("img", { class: "build-image", alt: "", draggable: "false", "data-address": address });
  if (fetched.has(address)) element.src = address;
  else sight.observe(element);
  element.addEventListener("load", () => element.classList.add("loaded"));
  element.addEventListener("error", () => element.removeAttribute("src"));
  return element;
}

function fetchNext() {
  for (const element of waiting) {
    if (underWay === MOST_AT_ONCE) return;
    const address = element.dataset.address ?? "";
    waiting.delete(element);
    sight.unobserve(element);
    underWay++;
    element.onload = element.onerror = () => {
      if (element.naturalWidth) fetched.add(address);
      underWay--;
      fetchNext();
    };
    element.src = address;
  }
}
