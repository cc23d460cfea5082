// The account's saved plans.
import { ApiError, get, send } from "../../api.js";
import { fill, h, setText } from "../../ui/dom.js";
import { ago } from "../../ui/format.js";
import { iconOf } from "../../ui/icons.js";
import { confirm, report } from "../../ui/notices.js";
import { button, empty, whileBusy } from "../../ui/widgets.js";
import { LINES } from "./art.js";
import { sheet } from "./controls.js";
import { image } from "./image.js";

/** @import { Editor, Tile } from "../editor.js" */
/** @typedef {{ id: string, name: string, w: number, h: number, saved: string }} Entry */

const LIBRARY = "/api/plans/library";

/** @param {Editor} editor */
export function showLibrary(editor) {
  const grid = h("div", { class: "build-grid" });
  const used = h("span", { class: "muted grow number" });
  const close = button("Close library", () => box.close(), { icon: "close", iconOnly: true, kind: "quiet" });
  const box = sheet("Library", close,
    h("div", { class: "row" },
      button("Save the draft", () => askToSave(editor).then(list), { icon: "plus" }),
      button("Save an area", () => {
        box.close();
        editor.set({ tool: "excerpt" });
      }, { icon: "frame" }), used),
    grid, h("p", { class: "muted" }, "Click a plan, then put it down on the lot."));
  box.classList.add("build-gallery");

  async function list() {
    try {
      const { plans, limit } = await get(LIBRARY);
      setText(used, `${plans.length} of ${limit}`);
      fill(grid, plans.length ? plans.map(card) : empty("house", "Plans that you save here can be placed on any of your lots."));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      fill(grid, empty("warning", error.message));
    }
  }

  /** @param {Entry} entry */
  async function takeUp({ id, name }) {
    const { plan } = await get(`${LIBRARY}/${id}`);
    if (!box.open) return;
    editor.choose({ saved: { id, name, plan }, turns: 0 }, "library");
    box.close();
  }

  /** @param {Entry} entry */
  async function remove({ id, name }) {
    if (!(await confirm({ title: `Delete ${name}?`, text: "It leaves your library for good. Houses made from it stay.", action: "Delete" }))) return;
    await send("DELETE", `${LIBRARY}/${id}`);
    if (editor.choice.saved?.id === id) editor.choose({ saved: null }, editor.tool === "library" ? null : editor.tool);
    close.focus();
    await list();
  }

  /** @param {Entry} entry */
  function card(entry) {
    return h("div", { class: "build-saved" },
      h("button", { type: "button", class: "build-plan", "aria-label": `Place ${entry.name}`, onclick: () => whileBusy(grid, () => takeUp(entry)).catch(report) },
        image(`${LIBRARY}/${entry.id}/picture`), h("strong", { class: "clipped" }, entry.name), h("small", {}, `${entry.w} × ${entry.h} · ${ago(entry.saved)}`)),
      h("button", { type: "button", class: "quiet", title: "Delete", "aria-label": `Delete ${entry.name}`, onclick: () => remove(entry).catch(report) }, iconOf(LINES.bin)));
  }

  list();
}

/**
 * Asks for a name, and saves the draft or an area of it.
 * @param {Editor} editor
 * @param {{ from: Tile, to: Tile }} [area]
 * @returns {Promise<unknown>} Kept when the question has gone.
 */
export function askToSave(editor, area) {
  const name = h("input", { name: "name", required: true, maxlength: 60, autofocus: true, autocomplete: "off" });
  const failure = h("p", { class: "bad", role: "alert", hidden: true });
  const form = h("form", { class: "build-naming" }, h("label", { class: "field" }, "Name", name), failure,
    h("div", { class: "actions" }, button("Cancel", () => box.close()), h("button", { class: "primary" }, "Save")));
  const box = sheet(area ? "Save this area" : "Save the draft", form);

  async function save() {
    try {
      const entry = await send("POST", LIBRARY, { name: name.value.trim(), plan: editor.draft.plan, ...area });
      box.close();
      if (area) editor.set({ tool: null });
      editor.note(`${entry.name} is in your library.`, "good");
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      setText(failure, error.message);
      failure.hidden = false;
    }
  }
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    whileBusy(form, save);
  });
  return new Promise((resolve) => box.addEventListener("close", resolve));
}
