// Going through a list a page at a time.
import { h } from "../ui/dom.js";
import { report } from "../ui/notices.js";
import { button } from "../ui/widgets.js";

/**
 * Keeps one page of a list shown. An answer that a later request has overtaken is dropped.
 * @template {{ more: boolean }} Answer
 * @param {object} list
 * @param {(start: number) => Promise<Answer>} list.fetch The first page starts at 0.
 * @param {(answer: Answer, start: number) => number} list.next Where the page after that one starts.
 * @param {(answer: Answer) => void} list.show
 * @param {HTMLElement} list.scroller
 * @param {[string, string]} [list.labels]
 */
export function pager({ fetch, next, show, scroller, labels = ["Previous", "Next"] }) {
  let starts = [0];
  let following = 0;
  let asked = 0;
  const back = button(labels[0], () => turnTo(starts.slice(0, -1)), { icon: "left" });
  const on = button(labels[1], () => turnTo([...starts, following]), { icon: "right" });
  const element = h("footer", { class: "list-pages", hidden: true }, back, on);

  async function refresh() {
    const request = ++asked;
    const start = starts.at(-1) ?? 0;
    const answer = await fetch(start);
    if (request !== asked) return;
    show(answer);
    following = answer.more ? next(answer, start) : 0;
    const focused = [back, on].find((control) => control === document.activeElement);
    [back.disabled, on.disabled] = [starts.length === 1, !answer.more];
    element.hidden = back.disabled && on.disabled;
    if (focused?.disabled) (focused === on ? back : on).focus();
  }

  /** @param {number[]} wanted */
  async function turnTo(wanted) {
    starts = wanted;
    await refresh();
    scroller.scrollTop = 0;
  }

  return { element, refresh, restart: () => turnTo([0]).catch(report) };
}
