// Keeps the bricks in step with the draft and the stroke under the pointer, and applies finished strokes.
import { ApiError, isAbort } from "../../api.js";
import { library } from "../../view/library.js";
import { isPassing } from "../draft_edits.js";
import { Drawing } from "../drawing.js";
import { Aim } from "./aim.js";
import { strokeOf } from "./gestures.js";

/** @import { Ray, View } from "../../view/view.js" */
/** @import { Deed, Edit } from "../draft_edits.js" */
/** @import { Answer, Outlook } from "../drawing.js" */
/** @import { Editor } from "../editor.js" */
/** @import { Framing } from "./framing.js" */
/** @import { Lot } from "./lot.js" */

/** @typedef {{plan: any, view: Outlook, stroke?: any}} Subject */

const RETRY_MS = 1000;

/** Dispatches "shown" when the view has new pieces, and "change" after that and whenever else it has got further. */
export class Site extends EventTarget {
  /** Whether the roof tool does without the roofs. */
  hidesRoofs = false;
  /** @type {{stroke: any, answer: Answer} | null} the latest preview */
  previewed = null;
  /** Why the latest picture could not be had. */
  trouble = "";

  #editor;
  #lot;
  #framing;
  #signal;
  #drawing;
  #edits;
  #emptyPlan;
  /** @type {any} */
  #stroke = null;
  /** @type {Subject | null} what was last asked for */
  #asked = null;
  /** @type {Subject & {marks: Answer["marks"]} | null} what the drawing's settled pieces are of */
  #settled = null;
  #isAsking = false;

  /** @param {{editor: Editor, view: View, lot: Lot, framing: Framing, signal: AbortSignal}} parts */
  constructor({ editor, view, lot, framing, signal }) {
    super();
    this.#editor = editor;
    this.#lot = lot;
    this.#framing = framing;
    this.#signal = signal;
    this.#emptyPlan = { version: 1, w: lot.w, h: lot.h };
    this.#edits = editor.draft.edits;
    this.#edits.addEventListener("change", () => this.#advance());
    this.#drawing = new Drawing(view, this.#edits.signal);
    /** @type {{answer: Answer | null, outlook: Outlook}} what the view has */
    this.shown = { answer: null, outlook: this.#outlook };
    this.#drawing.addEventListener("shown", () => {
      this.shown = { answer: this.#drawing.answer, outlook: this.#drawing.outlook ?? this.#outlook };
      this.dispatchEvent(new Event("shown"));
      this.dispatchEvent(new Event("change"));
    });
  }

  get isBusy() {
    return this.#isAsking || this.#edits.waiting > 0 || this.#drawing.isBehind;
  }

  /** How many edits wait for the server to come back. */
  get stalled() {
    return this.#edits.isStalled ? this.#edits.waiting : 0;
  }

  /**
   * Shows the draft as it would be after a stroke, or with null as it is.
   * @param {any} stroke
   */
  preview(stroke) {
    this.#stroke = stroke;
    this.#drawing.postpone();
    void this.#catchUp();
  }

  /**
   * The stroke that a drag or a click makes on the plan as it is now.
   * @param {Extract<Deed, {drag: object}>["drag"]} drag
   * @param {Outlook} [outlook]
   */
  aimDrag({ start, end, ...held }, outlook) {
    return strokeOf({ ...held, furniture: this.#editor.catalog.furniture, start: this.#aim(start, outlook), end: end && this.#aim(end, outlook) });
  }

  /**
   * Makes an edit in its turn. Gives false if it was aimed at nothing.
   * @param {Edit} edit
   * @returns {Promise<boolean | void>}
   */
  edit(edit) {
    const { draft, socket } = this.#editor;
    return this.#edits.make(edit, async () => {
      if ("view" in edit) return this.#draw(edit);
      if ("step" in edit) {
        draft[edit.step]();
      } else {
        const { plan } = "template" in edit ? await socket.ask("GetTemplate", edit.template) : edit;
        this.#edits.signal.throwIfAborted(); // it is the next editor's now
        draft.apply(plan);
      }
      return true;
    }).catch((error) => this.#complain(error));
  }

  /**
   * Is `edit` for something done on the lot as it is seen now.
   * @param {Deed} deed
   */
  apply(deed) {
    return this.edit({ ...deed, view: this.#outlook });
  }

  /**
   * Takes up what a click is on.
   * @param {Extract<Deed, {drag: object}>["drag"]} drag
   */
  sample(drag) {
    const editor = this.#editor, view = this.#outlook;
    return this.#edits.inTurn(() => this.#edits.persist(async () => {
      const { plan } = editor.draft;
      await this.#settle({ plan, view });
      const click = this.aimDrag(drag, view)?.stroke;
      if (click) editor.take((await this.#drawing.post("/api/plans/eyedropper", plan, { stroke: { ...click, tool: undefined } })).stroke);
    })).catch((error) => this.#complain(error));
  }

  /** @param {number} by storeys */
  climb(by) {
    const editor = this.#editor;
    // A stroke under way may yet add a storey.
    const top = Math.min(editor.topStorey + Number(this.#edits.waiting > 0), editor.draft.house.limits.storeys - 1);
    editor.set({ storey: Math.min(Math.max(editor.storey + by, 0), top) });
  }

  /** @param {unknown} error */
  #complain(error) {
    if (error instanceof ApiError) this.#editor.note(error.message, "bad");
    else if (!isAbort(error)) throw error;
  }

  /**
   * @param {Ray} ray
   * @param {Outlook} outlook
   */
  #aim(ray, { storey, walls } = this.#outlook) {
    const { plan = this.#emptyPlan, marks = [] } = this.#settled ?? {};
    return new Aim(ray, { lot: this.#lot, plan, storey, anyStorey: walls === "roof", pieces: this.#drawing.settled, marks });
  }

  /** @param {Deed & {view: Outlook}} deed */
  #strokeOf(deed) {
    if ("stroke" in deed) return deed.stroke;
    if ("drag" in deed) return this.aimDrag(deed.drag, deed.view)?.stroke;
    const door = this.#aim(deed.door, deed.view).wall(0.3, { outlines: true });
    return door?.wall?.kind === "door" ? { tool: "front_door", storey: door.storey, from: door.tile, side: door.side } : null;
  }

  /**
   * Aims only now, so that a stroke finds what those before it have built. Says whether there was one.
   * @param {Deed & {view: Outlook}} deed
   */
  async #draw(deed) {
    const { draft } = this.#editor, { view } = deed;
    for (;;) {
      const { plan } = draft;
      await this.#settle({ plan, view });
      const stroke = this.#strokeOf(deed);
      if (!stroke) return false;
      this.#asked = null;
      const answer = await this.#drawing.keep({ plan, stroke, view, limits: draft.house.limits });
      if (!answer || this.#edits.signal.aborted) return true;
      this.#asked = this.#noteSettled({ plan: answer.result?.plan ?? plan, view }, answer);
      if (draft.plan !== plan) continue; // changed from elsewhere meanwhile
      if (answer.refusal) this.#editor.note(answer.refusal, "bad");
      else if (answer.changed && answer.result) draft.apply(answer.result.plan);
      return true;
    }
  }

  /** @returns {Outlook} */
  get #outlook() {
    const { storey, walls, worksOnRoofs } = this.#editor;
    return { storey, walls, roofs: worksOnRoofs && !this.hidesRoofs, toward: this.#framing.toward };
  }

  #advance() {
    void this.#catchUp();
    this.dispatchEvent(new Event("change"));
  }

  /** @returns {Subject} the plan alone comes first, since the pointer aims at that */
  get #wanted() {
    const { standing, draft } = this.#editor;
    const bare = { plan: standing ? draft.house.built ?? this.#emptyPlan : draft.plan, view: this.#outlook };
    return isSame(bare, this.#settled) && !standing ? { ...bare, stroke: this.#stroke } : bare;
  }

  async #catchUp() {
    if (this.#isAsking || this.#edits.waiting > 0 || this.#signal.aborted) return;
    const wanted = this.#wanted;
    if (isSame(wanted, this.#asked)) return;
    this.#isAsking = true;
    this.dispatchEvent(new Event("change"));
    try {
      await this.#show(wanted);
      this.trouble = "";
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.trouble = error.message;
      if (isPassing(error)) {
        this.#asked = null;
        this.dispatchEvent(new Event("change"));
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      } else if (!wanted.stroke) {
        this.#complain(error);
      }
    } finally {
      this.#isAsking = false;
    }
    this.#advance();
  }

  /** @param {Subject} subject */
  async #show(subject) {
    this.#asked = subject;
    const answer = await this.#drawing.show({ ...subject, limits: this.#editor.draft.house.limits });
    if (answer && subject.stroke) this.previewed = { stroke: subject.stroke, answer };
    else if (answer) this.#noteSettled(subject, answer);
  }

  /**
   * Makes a plan's pieces ready to be aimed at.
   * @param {Subject} subject
   */
  async #settle(subject) {
    if (!isSame(subject, this.#settled)) await this.#show(subject);
    const lacking = [...this.#drawing.settled.values()].filter((parts) => !library.has(parts));
    if (lacking.length) await library.load(lacking);
  }

  /**
   * @param {Subject} subject
   * @param {Answer} answer
   */
  #noteSettled(subject, { marks, storeys }) {
    this.#settled = { ...subject, marks };
    this.previewed = null;
    if (subject.plan !== this.#editor.draft.house.built || subject.plan === this.#editor.draft.plan) this.#editor.set({ storeys });
    return subject;
  }
}

/**
 * @param {Subject} a
 * @param {Subject | null} b
 */
function isSame(a, b) {
  return b !== null && a.plan === b.plan && JSON.stringify(a.view) === JSON.stringify(b.view) && isSameStroke(a.stroke, b.stroke);
}

/**
 * @param {any} a
 * @param {any} b
 */
export function isSameStroke(a, b) {
  return a?.plan === b?.plan && JSON.stringify(a ? { ...a, plan: 0 } : null) === JSON.stringify(b ? { ...b, plan: 0 } : null);
}
