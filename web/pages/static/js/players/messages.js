// A player's game messages as they pass.
import { get } from "../api.js";
import { fill, h, setText } from "../ui/dom.js";
import { count } from "../ui/format.js";
import { poll } from "../ui/poll.js";
import { button, empty, searchField } from "../ui/widgets.js";

/** @typedef {{ at: string, from: string, name: string, bytes: number, fields?: object, note?: string }} Message */

// Movement is counted apart, so that it cannot push the rest out.
const MOST_KEPT = 500;
const MOVEMENT = ["PositionUpdate", "Serialization"];
const clock = new Intl.DateTimeFormat("en-GB", { hour: "2-digit", minute: "2-digit", second: "2-digit", fractionalSecondDigits: 3 });

/** @param {import("./types.js").Tab} tab */
export function showMessages({ root, path, signal, onChange }) {
  let [cursor, text, isPaused, hidesMovement] = [0, "", false, true];
  /** @type {Record<"moves" | "others", { element: HTMLElement, words: string }[]>} */
  const kept = { moves: [], others: [] };
  const lines = h("div", { class: "message-lines mono" });
  const words = h("span");
  const quiet = empty("code", words);
  const body = h("div", { class: "panel-body messages", tabindex: 0 }, lines, quiet);
  const state = h("span", { class: "muted grow clipped" });
  let waiting = "";

  function applyFilter() {
    let isAnyShown = false;
    for (const [group, entries] of Object.entries(kept)) {
      for (const { element, words } of entries) {
        element.hidden = (hidesMovement && group === "moves") || !words.includes(text);
        isAnyShown ||= !element.hidden;
      }
    }
    quiet.hidden = isAnyShown;
    lines.hidden = !isAnyShown;
    setText(words, text ? "No message has that in it." : waiting);
  }

  /** @param {Message} message */
  function add(message) {
    const brief = message.note ?? JSON.stringify(message.fields);
    const entry = { element: line(message, brief), words: `${message.name} ${brief}`.toLowerCase() };
    const group = MOVEMENT.includes(message.name) ? kept.moves : kept.others;
    lines.append(entry.element);
    if (group.push(entry) > MOST_KEPT) group.shift()?.element.remove();
  }

  // A pause goes on polling from the same cursor, so that the watch does not lapse.
  async function refresh() {
    /** @type {{ messages: Message[], cursor: number, missed: number }} */
    const page = await get(`${path}/messages`, { since: cursor }, signal);
    if (isPaused) return;
    const follows = body.scrollHeight - body.scrollTop - body.clientHeight < 8 && !lines.querySelector("[open]");
    cursor = page.cursor;
    if (page.missed) add({ at: page.messages[0].at, from: "", name: "…", bytes: 0, note: `${count(page.missed, "message")} went by unseen` });
    page.messages.forEach(add);
    setText(state, "Watching. Whispers stay private.");
    applyFilter();
    if (follows) body.scrollTop = body.scrollHeight;
  }

  const pause = toggle("Pause", isPaused, (on) => {
    isPaused = on;
    setText(state, on ? "Paused." : "");
  });
  const movement = toggle("Hide movement", hidesMovement, (on) => {
    hidesMovement = on;
    applyFilter();
  });
  const filter = searchField("Filter messages", (typed) => {
    text = typed.toLowerCase();
    applyFilter();
  });
  fill(root, h("header", {}, filter, state, movement, pause), body);
  onChange(({ player }) => {
    waiting = player.playing ? "Waiting for their next message…" : "Messages appear here once they are playing.";
    applyFilter();
  });
  poll(signal, 500, () => refresh().catch((error) => {
    setText(state, error.message);
    throw error;
  }));
}

/**
 * @param {string} label
 * @param {boolean} isOn
 * @param {(isOn: boolean) => void} changed
 */
function toggle(label, isOn, changed) {
  const element = button(label, () => {
    isOn = !isOn;
    element.ariaPressed = String(isOn);
    changed(isOn);
  });
  element.ariaPressed = String(isOn);
  return element;
}

/**
 * @param {Message} message
 * @param {string} brief
 */
function line({ at, from, name, bytes, fields }, brief) {
  const whole = h("pre");
  const expand = () => setText(whole, `${count(bytes, "byte")}\n${fields ? JSON.stringify(fields, null, 2) : brief}`);
  return h("details", { "data-from": from, ontoggle: expand },
    h("summary", {},
      h("time", { class: "muted" }, clock.format(new Date(at))),
      h("span", { class: "message-sender" }, from),
      h("b", {}, name),
      h("span", { class: "muted clipped" }, brief.slice(0, 200))),
    whole);
}
