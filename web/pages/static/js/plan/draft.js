// The plan that is being edited: its history, its report, and getting it safely to the server.
import { ApiError, isAbort } from "../api.js";
import { toast } from "../ui/notices.js";
import { Backup, fingerprint } from "./draft_backup.js";
import { askWhoseToKeep } from "./draft_conflict.js";
import { Edits } from "./draft_edits.js";
import { History } from "./draft_history.js";
import { Refusal } from "./socket.js";

/** @import { PlanSocket } from "./socket.js" */
/** @typedef {import("./draft_types.js").Plan} Plan */
/** @typedef {import("./draft_types.js").Report} Report */
/** @typedef {import("./draft_types.js").House} House */
/** @typedef {import("./draft_types.js").Store} Store */
/** @typedef {{ plan: Plan, revision: number, report: Report }} Stored The server's draft. */

const SAVE_AFTER = 2000;
/** A click that comes sooner than this after somebody else's change was meant for the plan before it. */
const TIME_TO_NOTICE = 1000;

/** @type {Draft | undefined} One that has been left, and is still making its last edits or saving them. */
let lingering;

/**
 * @param {PlanSocket} socket
 * @param {AbortSignal} signal Closes the draft.
 */
export async function openDraft(socket, signal) {
  lingering?.edits.end();
  await lingering?.close();
  const [stored, house, store] = await askAll(socket);
  signal.throwIfAborted();
  return new Draft(socket, signal, stored, house, store);
}

/**
 * @param {PlanSocket} socket
 * @returns {Promise<[Stored, House, Store]>}
 */
function askAll(socket) {
  return Promise.all([socket.ask("GetDraft"), socket.ask("GetHouse"), socket.ask("GetStore")]);
}

/** Events: "plan" when that has changed, "change" when anything has, and "note", whose detail is `{text, tone}`. */
export class Draft extends EventTarget {
  #socket;
  #backup;
  #history = new History();
  #life = new AbortController();
  /** The fingerprint of `plan`. */
  #print;
  /** The revision that `plan` was made from, and its fingerprint. */
  #base;
  /** @type {Set<string>} Saves from that revision that may have arrived. */
  #unanswered = new Set();
  /** The fingerprint of the plan that `report` is of. */
  #checked;
  /** @type {Promise<unknown>} Whatever reads or moves `#base` takes its turn here. */
  #turns = Promise.resolve();
  /** @type {Promise<void> | undefined} */
  #closing;
  #timer = 0;
  /** The last plan that came from elsewhere unasked. */
  #arrival = { print: "", time: 0 };
  #isSaving = false;
  #isChecking = false;
  #isRefreshDue = false;
  #inConflict = false;
  /** The fingerprint of `plan` at the last conflict. If that question is put off, only a change or the user brings it back. */
  #askedAbout = "";
  /** @type {{ text: string, tone: string }[] | null} Notes that come before anybody can listen. */
  #earlyNotes = [];
  #signal;

  /**
   * @param {PlanSocket} socket
   * @param {AbortSignal} signal
   * @param {Stored} stored
   * @param {House} house
   * @param {Store} store
   */
  constructor(socket, signal, stored, house, store) {
    super();
    this.plan = stored.plan;
    this.report = stored.report;
    this.house = house;
    this.store = store;
    this.edits = new Edits(signal);
    this.#socket = socket;
    this.#signal = signal;
    this.#print = this.#checked = fingerprint(stored.plan);
    this.#base = { revision: stored.revision, print: this.#print };
    this.#backup = new Backup([socket.character, house.property]);

    const whileOpen = { signal: this.#life.signal };
    socket.addEventListener("changed", () => this.#refresh(), whileOpen);
    socket.addEventListener("offline", () => this.#changed(), whileOpen);
    addEventListener("focus", () => this.#refresh(), whileOpen); // nothing announces a change in the stock
    addEventListener("pagehide", () => this.#saveQuietly(), whileOpen);
    document.addEventListener("visibilitychange", () => document.hidden && this.#saveQuietly(), whileOpen);
    addEventListener("beforeunload", (event) => this.#keepBackup() || event.preventDefault(), whileOpen);
    this.edits.addEventListener("unmade", () => this.#keepBackup());
    socket.holdFor(aborted(signal).then(() => this.#linger()));
    this.#restore(stored);
  }

  /** @returns {"saved" | "unsaved" | "saving" | "offline" | "conflict"} */
  get status() {
    if (this.#inConflict) return "conflict";
    if (!this.#socket.isOnline) return "offline";
    if (this.#isSaving) return "saving";
    return this.#isUnsaved ? "unsaved" : "saved";
  }

  /** Whether `report` is of `plan`. */
  get isChecked() {
    return this.#checked === this.#print;
  }

  get canUndo() {
    return this.#history.canUndo;
  }

  get canRedo() {
    return this.#history.canRedo;
  }

  /**
   * Makes one undo step, unless the plan is the same.
   * @param {Plan} plan
   */
  apply(plan) {
    const print = fingerprint(plan);
    if (print === this.#print) return;
    this.#history.record(this.plan);
    this.#show(plan, print);
  }

  undo() {
    const plan = this.#history.undo(this.plan);
    if (plan) this.#show(plan);
  }

  redo() {
    const plan = this.#history.redo(this.plan);
    if (plan) this.#show(plan);
  }

  /** Resolves once the server has the plan, and otherwise throws an ApiError. */
  save() {
    return this.#inTurn(() => this.#save());
  }

  /**
   * Commits the plan as it is now, or nothing.
   * @returns {Promise<House>}
   */
  commit() {
    const seen = this.#print, isUnnoticed = seen === this.#arrival.print && performance.now() - this.#arrival.time < TIME_TO_NOTICE;
    return this.#inTurn(async () => {
      await this.#save(this.#base.revision === 0); // until the first save, the server has no draft to commit
      const outdated = new ApiError("conflict", "The draft has just changed. Look at it, then commit again.");
      if (this.#base.print !== seen || isUnnoticed) throw outdated;
      this.house = await this.#socket.ask("CommitPlan", { revision: this.#base.revision }).catch((error) => {
        throw isStale(error) ? outdated : error;
      });
      this.#changed();
      return this.house;
    });
  }

  /** Saves for the last time. If that fails, it says so, and the browser keeps the edits for the next editor. */
  close() {
    this.#life.abort();
    return (this.#closing ??= this.save().catch((error) => {
      if (!(error instanceof ApiError) && !isAbort(error)) throw error;
      return error;
    }).then((failure) => {
      if (!failure && this.edits.unmade.length === 0) return;
      toast(this.#keepBackup()
        ? "Your last changes are not saved yet. This browser keeps them until you open the plan again."
        : "Your last changes could not be saved.", "bad");
    }));
  }

  /**
   * @override
   * @param {Parameters<EventTarget["addEventListener"]>} args
   */
  addEventListener(...args) {
    super.addEventListener(...args);
    if (args[0] !== "note") return;
    for (const { text, tone } of this.#earlyNotes ?? []) setTimeout(() => this.#note(text, tone));
    this.#earlyNotes = null;
  }

  get #isUnsaved() {
    return this.#print !== this.#base.print || this.#unanswered.size > 0;
  }

  async #linger() {
    this.#life.abort();
    lingering = this;
    await aborted(this.edits.signal);
    await this.close();
    if (lingering === this) lingering = undefined;
  }

  /** @param {Stored} stored */
  #restore(stored) {
    const left = this.#backup.adopt();
    if (!left || (fingerprint(left.plan) === this.#print && left.edits.length === 0)) return;
    this.#base = { revision: left.revision, print: left.saved };
    this.#unanswered = new Set(left.unanswered);
    this.edits.unmade = left.edits;
    this.apply(left.plan);
    if (left.history) this.#history = new History(left.history);
    this.#keepBackup();
    this.#note("Your unsaved changes are back.", "good");
    this.#inBackground(() => this.#reconcile(stored));
  }

  /** @param {Plan} plan */
  #show(plan, print = fingerprint(plan)) {
    this.plan = plan;
    this.#print = print;
    this.#closing = undefined; // a stroke that lands after close() is saved when the page is left
    this.#keepBackup();
    this.#saveSoon();
    void this.#check();
    this.dispatchEvent(new Event("plan"));
    this.#changed();
  }

  /** Says whether the edits would outlast this page. */
  #keepBackup() {
    const { revision, print } = this.#base, edits = this.edits.unmade, steps = edits.filter((edit) => "step" in edit).length;
    this.#backup.keep(this.#isUnsaved || edits.length > 0
      ? { plan: this.plan, revision, saved: print, unanswered: [...this.#unanswered], edits, history: steps ? this.#history.within(steps) : undefined }
      : null);
    return !this.#backup.hasFailed;
  }

  #saveSoon() {
    clearTimeout(this.#timer);
    if (!this.#life.signal.aborted) this.#timer = setTimeout(() => this.#saveQuietly(), SAVE_AFTER);
  }

  #saveQuietly() {
    this.#inBackground(async () => {
      if (!this.#inConflict || this.#print !== this.#askedAbout) await this.#save();
    });
  }

  async #save(evenIfUnchanged = false) {
    clearTimeout(this.#timer);
    if (!this.#isUnsaved && !this.#inConflict && !evenIfUnchanged) return;
    try {
      await this.#send();
    } catch (error) {
      if (!(error instanceof Refusal)) this.#saveSoon();
      if (!isStale(error)) throw error;
      await this.#reconcile(await this.#socket.ask("GetDraft"));
      await this.#save();
    }
  }

  async #send() {
    const { plan } = this, print = this.#print, wasInDoubt = this.#unanswered.has(print);
    this.#unanswered.add(print);
    this.#keepBackup();
    this.#isSaving = true;
    this.#changed();
    try {
      /** @type {Stored} */
      const stored = await this.#socket.ask("SaveDraft", { plan, revision: this.#base.revision });
      this.#rebase(stored.revision, print);
      this.#useReport(stored.report, print);
    } catch (error) {
      if (error instanceof Refusal && !wasInDoubt) this.#unanswered.delete(print);
      throw error;
    } finally {
      this.#isSaving = false;
      this.#keepBackup();
      this.#changed();
    }
  }

  /**
   * @param {number} revision
   * @param {string} print
   */
  #rebase(revision, print) {
    if (revision !== this.#base.revision) this.#unanswered.clear();
    this.#base = { revision, print };
    this.#inConflict = false;
    this.#keepBackup();
  }

  /**
   * Comes to terms with the server's draft, which may be this editor's own, or somebody else's.
   * @param {Stored} stored
   */
  async #reconcile({ plan, revision, report }) {
    const print = fingerprint(plan), isKnown = print === this.#print || print === this.#base.print || this.#unanswered.has(print);
    if (!isKnown) await this.edits.settled(); // or an undo among them would take back somebody else's work
    const isEdited = this.#print !== this.#base.print || this.edits.unmade.length > 0;
    // At one revision the plan can still differ: it follows the lot's size, and before the first save what stands.
    const isOurs = isKnown || print === this.#print || (isEdited && revision === this.#base.revision);
    const keepsMine = isOurs || (isEdited && (await this.#ask()) === "mine");
    if (keepsMine && !isOurs) this.#history.record(plan);
    this.#rebase(revision, print);
    if (!keepsMine) {
      if (!isEdited) this.#arrival = { print, time: performance.now() };
      this.apply(plan);
      if (!isEdited) this.#note("The draft was changed elsewhere. Undo takes that back.", "good");
    }
    this.#useReport(report, print);
    if (this.#isUnsaved) this.#saveSoon();
    this.#changed();
  }

  async #ask() {
    this.#inConflict = true;
    this.#askedAbout = this.#print;
    this.#changed();
    const choice = this.#signal.aborted ? "" : await askWhoseToKeep();
    if (!choice) throw new ApiError("conflict", "Not saved: the draft was changed elsewhere. Save to choose whose to keep.");
    return choice;
  }

  #refresh() {
    if (this.#isRefreshDue) return;
    this.#isRefreshDue = true;
    this.#inBackground(async () => {
      this.#isRefreshDue = false;
      if (this.#life.signal.aborted) return;
      const [stored, house, store] = await askAll(this.#socket);
      if (JSON.stringify([house, store]) !== JSON.stringify([this.house, this.store])) {
        Object.assign(this, { house, store });
        this.#checked = ""; // the bill is against what stands, and the furniture against the stock
      }
      try {
        if (!this.#inConflict) await this.#reconcile(stored); // once put off, the question waits for the next save
      } finally {
        void this.#check();
        this.#changed();
      }
    });
  }

  /** Keeps one check under way until the report is of the newest plan. */
  async #check() {
    if (this.#isChecking) return;
    this.#isChecking = true;
    while (!this.isChecked && !this.#life.signal.aborted) {
      const { plan } = this, print = this.#print;
      try {
        this.#useReport((await this.#socket.ask("CheckPlan", { plan })).report, print);
      } catch (error) {
        if (!(error instanceof Refusal)) {
          setTimeout(() => this.#check(), SAVE_AFTER);
          break;
        }
        const problem = { code: "refused", text: error.message, storey: 0, x: 0, y: 0 };
        this.#useReport({ problems: [problem], warnings: [], pieces: 0, materials: [], furniture: this.report.furniture }, print);
      }
      this.#changed();
    }
    this.#isChecking = false;
  }

  /**
   * @param {Report} report
   * @param {string} print
   */
  #useReport(report, print) {
    if (print !== this.#print) return;
    this.report = report;
    this.#checked = print;
  }

  /**
   * @template T
   * @param {() => Promise<T>} work
   */
  #inTurn(work) {
    const result = this.#turns.then(work);
    this.#turns = result.catch(() => {});
    return result;
  }

  /** @param {() => Promise<void>} work */
  #inBackground(work) {
    this.#inTurn(work).catch((error) => {
      if (!(error instanceof ApiError) && !isAbort(error)) throw error;
      if (this.#socket.isOnline) this.#note(error.message, "bad"); // otherwise the status says it
    });
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }

  /**
   * @param {string} text
   * @param {string} tone
   */
  #note(text, tone) {
    if (this.#earlyNotes) this.#earlyNotes.push({ text, tone });
    else this.dispatchEvent(new CustomEvent("note", { detail: { text, tone } }));
  }
}

/** @param {AbortSignal} signal */
function aborted(signal) {
  return new Promise((resolve) => (signal.aborted ? resolve(undefined) : signal.addEventListener("abort", resolve)));
}

/** @param {unknown} error */
function isStale(error) {
  return error instanceof Refusal && error.field === "revision";
}
