// The plan editor: the 3D view, with the panels over it.
import { get } from "../api.js";
import { fill, h } from "../ui/dom.js";
import { empty } from "../ui/widgets.js";
import { openDraft } from "./draft.js";
import { Editor } from "./editor.js";
import { dock } from "./panels/dock.js";
import { shareFocus } from "./panels/focus.js";
import { askToSave } from "./panels/library.js";
import { notes } from "./panels/notes.js";
import { toolRail } from "./panels/rail.js";
import { tips } from "./panels/tips.js";
import { topBar } from "./panels/top_bar.js";
import { PlanSocket } from "./socket.js";
import { planStage } from "./stage.js";

/** @param {import("../pages.js").Page} page */
export async function show({ root, params, session, signal }) {
  fill(root, empty("house", "Opening the plan…"));
  const socket = new PlanSocket({ owner: params.owner, map: Number(params.map ?? 0), character: session.character?.name, signal });
  const [draft, catalog] = await Promise.all([openDraft(socket, signal), get("/api/plans/catalog", {}, signal)]);
  signal.throwIfAborted();
  const editor = new Editor({ draft, socket, catalog });
  const showHouse = () => {
    if (!signal.aborted) location.hash = params.owner ? `/house/${params.owner}/${params.map}` : "/house";
  };

  const world = h("div", { class: "plan-world" }, planStage(editor, signal).element);
  const panels = h("div", { class: "build" }, toolRail(editor), dock(editor, signal), topBar(editor, showHouse), notes(editor));
  root.classList.add("plan-editor");
  fill(root, world, panels, tips(panels, world));
  shareFocus(world, panels, signal);

  editor.addEventListener("excerpt", (event) => askToSave(editor, /** @type {CustomEvent} */ (event).detail));
  editor.addEventListener("close", () => (draft.edits.isStalled ? showHouse() : editor.attempt(() => draft.close().then(showHouse))));
}
