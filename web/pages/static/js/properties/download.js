// Saving a file that the server may refuse to make.
import { ApiError } from "../api.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/widgets.js";

/**
 * A plain link would lose the server's reason for a refusal.
 * @param {string} path
 */
export function downloadButton(path) {
  return button("Download", async () => {
    const unreachable = () => Promise.reject(new ApiError("unreachable", "The file could not be fetched."));
    const response = await fetch(path).catch(unreachable);
    if (!response.ok) {
      const { code, text } = await response.json().catch(unreachable);
      throw new ApiError(code, text);
    }
    const href = URL.createObjectURL(await response.blob().catch(unreachable));
    h("a", { href, download: fileName(response.headers.get("Content-Disposition") ?? "") }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }, { icon: "download" });
}

/** @param {string} disposition */
function fileName(disposition) {
  const encoded = /filename\*=utf-8''(.+)/i.exec(disposition)?.[1];
  return encoded ? decodeURIComponent(encoded) : (/filename="?([^"]+)/.exec(disposition)?.[1] ?? "model.lxfml");
}
