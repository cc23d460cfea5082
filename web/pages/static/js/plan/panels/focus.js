// Who has the keyboard: the 3D view, unless F6 has given it to the panels.

/** In the panels these keys do what they do on any page. */
const PANEL_KEYS = /^(Tab|Enter| |Arrow.*|Home|End)$/;

/**
 * @param {HTMLElement} world
 * @param {HTMLElement} panels
 * @param {AbortSignal} signal
 */
export function shareFocus(world, panels, signal) {
  const focusWorld = () => /** @type {HTMLElement | null} */ (world.querySelector("[tabindex]"))?.focus({ preventScroll: true });
  /** @type {HTMLElement | null} */
  let last = null;

  addEventListener("keydown", (event) => {
    if (event.key !== "F6" || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    if (panels.contains(document.activeElement)) focusWorld();
    else (last?.checkVisibility() ? last : /** @type {HTMLElement} */ (panels.querySelector("button[tabindex='0']"))).focus();
  }, { signal, capture: true });
  panels.addEventListener("focusin", (event) => (last = /** @type {HTMLElement} */ (event.target)));
  panels.addEventListener("keydown", (event) => PANEL_KEYS.test(event.key) && event.stopPropagation());
  panels.addEventListener("mousedown", (event) => {
    event.preventDefault();
    focusWorld();
  });
  // A card that has the focus goes when the tool changes.
  const removals = new MutationObserver(() => document.activeElement === document.body && focusWorld());
  removals.observe(panels, { childList: true, subtree: true });
  focusWorld();
}
