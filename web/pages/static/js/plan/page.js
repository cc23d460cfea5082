// The plan editor: the 3D view, with the panels over it.
import { get } from "../api.js";
import { fill, h } from "../ui/dom.js";
import { openDraft } from "./draft.js";
import { Editor } from "./editor.js";
import { PlanSocket } from "./socket.js";
import { planStage } from "./stage.js";

/** @param {import("../pages.js").Page} page */
export async function show({ root, params, signal }) {
  root.classList.add("plan-editor");
  const socket = new PlanSocket({ owner: params.owner, map: Number(params.map ?? 0), signal });
  const [draft, catalog] = await Promise.all([openDraft(socket, signal), get("/api/plans/catalog", {}, signal)]);
  const editor = new Editor({ draft, socket, catalog });
  fill(root, h("div", { class: "plan-world" }, planStage(editor, signal).element));
}
