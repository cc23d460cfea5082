// The ready-made houses, as a grid of pictures.
import { ApiError, url } from "../../api.js";
import { fill, h } from "../../ui/dom.js";
import { count } from "../../ui/format.js";
import { report } from "../../ui/notices.js";
import { button, empty } from "../../ui/widgets.js";
import { cardsOfStyle } from "../editor.js";
import { sheet, titleOf } from "./controls.js";
import { image } from "./image.js";

/** @import { Editor } from "../editor.js" */
/** @typedef {{ style: string, seed: number }} Design */
/** @typedef {{ kind: string, storeys: number, bricks: number }} Template */

/** @type {WeakMap<Editor, { design: Design, templates: Template[] }>} */
const lastSeen = new WeakMap();

/** @param {Editor} editor */
export function showTemplates(editor) {
  const { catalog, draft, socket } = editor;
  let design = lastSeen.get(editor)?.design ?? { style: draft.house.style, seed: 0 };
  const grid = h("div", { class: "build-grid" }, empty("house", "Drawing houses…"));
  const styles = catalog.styles.map(({ name, title }) => h("button", { type: "button", onclick: () => list({ ...design, style: name }) }, title));
  const earlier = button("Earlier designs", () => design.seed > 0 && list({ ...design, seed: design.seed - 1 }), { icon: "left", iconOnly: true });
  const box = sheet("Templates",
    button("Close templates", () => box.close(), { icon: "close", iconOnly: true, kind: "quiet" }),
    h("div", { class: "row" }, h("div", { class: "row grow build-styles", role: "group", "aria-label": "Style" }, styles),
      earlier, button("Other designs", () => list({ ...design, seed: design.seed + 1 }), { icon: "right" })),
    grid, h("p", { class: "muted" }, "A template replaces the draft. Undo brings yours back."));
  box.classList.add("build-gallery");

  /** @param {Design} wanted */
  async function list(wanted) {
    design = wanted;
    styles.forEach((style, i) => (style.ariaPressed = String(catalog.styles[i].name === wanted.style)));
    earlier.ariaDisabled = String(wanted.seed === 0);
    try {
      const seen = lastSeen.get(editor);
      /** @type {{ templates: Template[] }} */
      const { templates } = seen?.design === wanted ? seen : await socket.ask("ListTemplates", wanted);
      if (design !== wanted) return;
      lastSeen.set(editor, { design, templates });
      fill(grid, templates.length ? templates.map((template) => card(template, wanted)) : empty("house", "No template fits this lot."));
    } catch (error) {
      if (error instanceof ApiError) fill(grid, empty("warning", error.message));
      else report(error);
    }
  }

  /**
   * @param {Template} template
   * @param {Design} design
   */
  function card({ kind, storeys, bricks }, design) {
    const open = async () => {
      box.close();
      editor.choose(cardsOfStyle(catalog, design.style));
      editor.set({ storey: 0, focus: null });
      if (await editor.edit({ template: { kind, ...design } })) editor.note(`${titleOf(kind)} is now the draft.`);
    };
    return h("button", { type: "button", class: "build-plan", "aria-label": titleOf(kind), onclick: open },
      image(url(`/api/plans/templates/${kind}/picture`, { ...design, w: draft.house.w, h: draft.house.h, version: catalog.version })),
      h("strong", {}, titleOf(kind)), h("small", {}, `${count(storeys, "storey")} · ${count(bricks, "brick")}`));
  }

  list(design);
}
