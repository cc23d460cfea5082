// Starts the console, and shows the page that the address names.
import { ApiError, connection, get, isAbort } from "./api.js";
import { findPage } from "./pages.js";
import { showCharacterForm, showLogin, showWelcome } from "./shell/entrance.js";
import { sideBar } from "./shell/side_bar.js";
import { fill, h } from "./ui/dom.js";
import { sleep } from "./ui/poll.js";
import { empty } from "./ui/widgets.js";

/** @import { Session } from "./pages.js" */

const app = h("div", { class: "app" });
const banner = h("div", { class: "banner", role: "alert", hidden: true }, "The server cannot be reached. Trying again…");
document.body.append(app, banner);

/** @type {Session | undefined} */
let session;
/** @type {ReturnType<typeof sideBar> | undefined} */
let bar;
let leaving = new AbortController();

/** @param {Session} next */
function useSession(next) {
  session = next;
  bar = undefined;
  showAddress();
}

async function askSession() {
  for (;;) {
    try {
      return useSession(await get("/api/session"));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.code !== "unreachable") fill(app, empty("warning", error.message));
      await sleep(2000);
    }
  }
}

function showAddress() {
  if (!session) return;
  leaving.abort();
  leaving = new AbortController();
  document.querySelectorAll("dialog").forEach((open) => open.close());
  document.title = "Brickyard";
  const path = location.hash.slice(1);
  const token = /^\/welcome\/([\w-]+)$/.exec(path)?.[1];
  const entrance = { root: app, session, signal: leaving.signal, entered: useSession };
  if (token && session.needs_operator) showWelcome(entrance, token);
  else if (!session.account) showLogin(entrance);
  else if (!session.character) showCharacterForm(entrance);
  else if (token || path === "" || path === "/") location.replace(session.account.operator ? "#/overview" : "#/properties");
  else showPage(session, path, leaving.signal);
}

/**
 * @param {Session} session
 * @param {string} path
 * @param {AbortSignal} signal
 */
async function showPage(session, path, signal) {
  const root = h("main", { tabindex: -1 });
  const pageHadFocus = Boolean(app.querySelector("main:focus-within"));
  if (!bar) {
    bar = sideBar(session, useSession);
    fill(app, bar.element);
  }
  app.querySelector("main")?.remove();
  app.append(root);
  bar.mark(path);
  if (pageHadFocus) root.focus();

  const isOperator = Boolean(session.account?.operator);
  const found = findPage(path);
  /** @param {string} title */
  const setTitle = (title) => void (document.title = `${title} · Brickyard`);
  try {
    if (!found) throw new ApiError("not_found", "There is no such page.");
    if (found.entry.operators && !isOperator) throw new ApiError("forbidden", "This page is for operators.");
    setTitle(found.entry.title);
    const module = await found.entry.load().catch((error) => {
      if (!(error instanceof TypeError)) throw error;
      onceBack(signal, () => location.reload()); // a browser does not ask twice for a module
      throw new ApiError("failed", "The page could not be fetched. Reload to try again.");
    });
    signal.throwIfAborted();
    await module.show({ root, params: found.params, signal, session, isOperator, setTitle });
  } catch (error) {
    if (isAbort(error)) return;
    if (!(error instanceof ApiError)) throw error;
    if (signal.aborted) return;
    fill(root, empty("warning", error.message));
    if (error.code === "unreachable") onceBack(signal, showAddress);
  }
}

/**
 * If the server is away, does something when it is back.
 * @param {AbortSignal} signal
 * @param {() => void} then
 */
async function onceBack(signal, then) {
  const isAway = () => get("/api/session").then(() => false, () => true);
  if (!(await isAway())) return;
  do await sleep(1000); while (await isAway());
  if (!signal.aborted) then();
}

addEventListener("hashchange", showAddress);
connection.addEventListener("loggedout", () => {
  if (!session?.account) return;
  useSession({ ...session, account: null });
  app.querySelector("form [role=alert]")?.append("Your session has ended.");
});
connection.addEventListener("unreachable", () => (banner.hidden = false));
connection.addEventListener("reachable", () => (banner.hidden = true));
askSession();
