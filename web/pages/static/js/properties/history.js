// The strip on which a property's keepers drag along its past.
import { get } from "../api.js";
import { fill, h, setText } from "../ui/dom.js";
import { moment, number } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { report } from "../ui/notices.js";
import { button } from "../ui/widgets.js";
import { pathOf } from "./property.js";
import { askToRollBack } from "./rollback.js";

/** @import { Person, Property } from "./property.js" */
/** @import { Stage } from "./stage.js" */

/** @typedef {{ number: number, at: string, by?: Person, placed: number, removed: number }} Version */

/** The strip has this many steps at most. Neighbouring pages share a version. */
const STEPS = 100;

/**
 * @param {Stage} stage
 * @param {Property} property
 * @param {AbortSignal} signal
 */
export function historyStrip(stage, property, signal) {
  /** @type {Map<number, Version>} those on the strip */
  let versions = new Map();
  let first = 0, last = 0, oldest = 0;
  /** Whether the strip ends in "now". Its marks stand still while the past is shown, or the thumb is held. */
  let endsNow = true, isHeld = false, loads = 0;

  const caption = h("span", { class: "clipped grow history-caption" }), marks = h("div", { class: "history-marks" });
  const slider = h("input", { type: "range", min: 0, max: 0, "aria-label": "Version" });
  const earlier = button("Earlier versions", () => turnTo(first), { icon: "left", iconOnly: true, kind: "quiet" });
  const later = button("Later versions", () => turnTo(last + STEPS), { icon: "right", iconOnly: true, kind: "quiet" });
  const toNow = button("Back to now", backToNow);
  const rollBack = button("Roll back to here", () => {
    if (stage.wanted !== null) return askToRollBack({ property, version: stage.wanted, done: backToNow });
  }, { icon: "undo", kind: "primary" });
  const element = h("section", { class: "panel history", "aria-label": "History" },
    h("div", { class: "row" }, icon("history"), h("h2", {}, "History"), caption, toNow, rollBack),
    h("div", { class: "row" }, earlier, h("div", { class: "history-track grow" }, marks, slider), later));

  slider.addEventListener("input", () => goTo(slider.valueAsNumber));
  slider.addEventListener("pointerdown", () => (isHeld = true));
  for (const end of ["pointerup", "pointercancel"]) {
    addEventListener(end, () => {
      isHeld = false;
      follow();
    }, { signal });
  }
  slider.addEventListener("pointermove", ({ clientX }) => {
    const { left, width } = marks.getBoundingClientRect();
    const share = Math.max(0, Math.min(1, (clientX - left) / width));
    slider.title = describe(first + Math.round(share * (last - first)));
  });
  stage.addEventListener("change", follow);
  showPlace();

  function follow() {
    if (stage.wanted === null && !isHeld && (stage.latest !== last || !endsNow)) load(null).catch(report);
    showPlace();
  }

  /** @param {number} version */
  function goTo(version) {
    stage.show(endsNow && version === last ? null : version);
    showPlace();
  }

  function backToNow() {
    stage.show(null);
    slider.focus(); // the button that had it is disabled now
    follow();
  }

  /** @param {number} end The last version of the page. */
  async function turnTo(end) {
    const edge = end > last ? last : first;
    stage.show(edge);
    await load(end < stage.latest ? end : null);
    goTo(Math.max(first, Math.min(edge, last)));
    if (earlier.disabled || later.disabled) slider.focus();
  }

  /** @param {number | null} end */
  async function load(end) {
    const mine = ++loads;
    /** @type {{ versions: Version[], oldest: number }} */
    const list = await get(`${pathOf(property.id)}/versions`, { before: end === null ? null : end + 1, limit: STEPS + 1 }, signal);
    if (mine !== loads || isHeld) return;
    versions = new Map(list.versions.map((version) => [version.number, version]));
    ({ oldest } = list);
    last = list.versions[0]?.number ?? oldest;
    first = Math.max(oldest, last - STEPS);
    endsNow = end === null;
    fill(marks, list.versions.map(mark));
    showPlace();
  }

  /** @param {Version} version */
  function mark(version) {
    const bar = (/** @type {string} */ kind, /** @type {number} */ models) => {
      const part = h("i", { class: kind });
      part.style.height = `${models && Math.min(18, 9 + 2 * Math.log2(models))}px`;
      return part;
    };
    const both = h("span", {}, bar("placed", version.placed), bar("removed", version.removed));
    both.style.left = `${(100 * (version.number - first)) / Math.max(1, last - first)}%`;
    return both;
  }

  /** @param {number} wanted */
  function describe(wanted) {
    const version = versions.get(wanted);
    if (!version) return wanted ? `Version ${wanted}` : "Before the first change";
    const deeds = [version.placed && `placed ${number(version.placed)}`, version.removed && `removed ${number(version.removed)}`].filter(Boolean);
    return `Version ${wanted} · ${version.by?.name || "A script"} ${deeds.join(" and ")} · ${moment(version.at)}`;
  }

  function showPlace() {
    const isLive = stage.wanted === null, version = stage.wanted ?? last;
    Object.assign(slider, { min: first, max: last, value: version, disabled: first === last });
    const words = isLive && last === 0 ? "Nothing has changed yet" : describe(version);
    slider.ariaValueText = isLive ? `Now. ${words}` : words;
    setText(caption, words);
    caption.classList.toggle("muted", isLive);
    toNow.disabled = rollBack.disabled = isLive;
    earlier.disabled = first <= oldest;
    later.disabled = endsNow;
  }

  return element;
}
