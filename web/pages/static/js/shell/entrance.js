// The forms that come before the console: the first operator, the login, and a first character.
import { ApiError, get, send, useInvitation } from "../api.js";
import { fill, h } from "../ui/dom.js";
import { button, whileBusy } from "../ui/widgets.js";

/** @import { Session } from "../pages.js" */
/** @import { Child } from "../ui/dom.js" */
/** @typedef {{ root: HTMLElement, session: Session, signal: AbortSignal, entered: (next: Session) => void }} Entrance */

/** @param {Entrance} entrance */
export function showLogin({ root, session, entered }) {
  const hint = session.needs_operator
    ? "This server has no operator yet. Its log has the link that makes one."
    : "Use your game account.";
  showForm(root, "Log in", hint, "Log in", async (given) => entered(await send("POST", "/api/session", given)),
    field("Account", { name: "account", autocomplete: "username" }),
    field("Password", { name: "password", type: "password", autocomplete: "current-password" }));
}

/** @param {Entrance} entrance */
export function showCharacterForm({ root, entered }) {
  const logOut = async () => {
    await send("DELETE", "/api/session");
    entered(await get("/api/session"));
  };
  const form = showForm(root, "Name your character", "It gets a property and a backpack, here and in the game.", "Make it",
    async ({ name }) => entered(await send("PUT", "/api/session/character", { name, create: true })),
    field("Character", { name: "name", autocomplete: "off" }));
  form.append(button("Log out", logOut, { kind: "quiet" }));
}

/**
 * @param {Entrance} entrance
 * @param {string} token From the link that the first start prints.
 */
export async function showWelcome({ root, signal, entered }, token) {
  useInvitation(token);
  signal.addEventListener("abort", () => useInvitation(""));
  const form = showForm(root, "Become the operator", "This account logs in here and in the game, and may do everything.", "Make the account",
    async ({ account, password }) => entered(await send("POST", "/api/setup", { token, account, password, character: account })),
    field("Name", { name: "account", autocomplete: "username" }),
    field("Password", { name: "password", type: "password", autocomplete: "new-password" }));
  const { showcase } = await import("../overview/showcase.js");
  if (!signal.aborted) form.parentElement?.prepend(showcase({ signal, isLinked: false }));
}

/**
 * @param {string} label
 * @param {Record<string, string>} attributes
 */
function field(label, attributes) {
  return h("label", { class: "field" }, label, h("input", { required: true, autocapitalize: "off", spellcheck: "false", ...attributes }));
}

/**
 * @param {HTMLElement} root
 * @param {string} title
 * @param {string} hint
 * @param {string} action
 * @param {(given: Record<string, FormDataEntryValue>) => Promise<void>} submit
 * @param {...Child} fields
 */
function showForm(root, title, hint, action, submit, ...fields) {
  const problem = h("p", { class: "bad", role: "alert" });
  const go = h("button", { class: "primary" }, action);
  const form = h("form", { class: "panel" },
    h("div", { class: "brand" }, h("img", { src: "/static/icon.svg", alt: "" }), "Brickyard"),
    h("h1", {}, title), h("p", { class: "muted" }, hint), ...fields, problem, go);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    problem.textContent = "";
    whileBusy(go, () => submit(Object.fromEntries(new FormData(form)))).catch((error) => {
      if (!(error instanceof ApiError)) throw error;
      problem.textContent = error.message;
    });
  });
  fill(root, h("main", { class: "entrance" }, form));
  form.querySelector("input")?.focus();
  return form;
}
