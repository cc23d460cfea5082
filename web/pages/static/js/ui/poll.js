// Keeping a page up to date.
import { ApiError, isAbort } from "../api.js";

const LONGEST_PAUSE = 3000;
const PASSING = ["unreachable", "busy", "failed", "too_many_tries"];

/**
 * Calls refresh now, and again each time that it has finished and a pause has passed, until the signal ends it.
 * It rests while the tab is hidden, and carries on through a server's restart.
 * @param {AbortSignal} signal
 * @param {number} pause In milliseconds.
 * @param {() => Promise<unknown>} refresh
 * @param {(error: ApiError) => void} [refused] Hears of an error that waiting will not mend, which ends the polling.
 */
export async function poll(signal, pause, refresh, refused) {
  for (let failures = 0; !signal.aborted; ) {
    try {
      await refresh();
      failures = 0;
    } catch (error) {
      if (isAbort(error)) return;
      if (!(error instanceof ApiError)) throw error;
      if (!PASSING.includes(error.code)) return refused?.(error);
      failures++;
    }
    await sleep(Math.max(pause, Math.min(pause * 2 ** failures, LONGEST_PAUSE)));
    while (document.hidden && !signal.aborted) await sleep(pause);
  }
}

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
