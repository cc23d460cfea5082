// Model files on their way into one's own bag.
import { ApiError, send, url } from "../api.js";
import { h } from "../ui/dom.js";
import { report, toast } from "../ui/notices.js";
import { button, whileBusy } from "../ui/widgets.js";

// The server's limit. A browser that is cut off in mid-upload cannot read why.
const MOST_MIB = 16;

/**
 * Gives a button that uploads, and lets files be dropped on the page.
 * @param {HTMLElement} page
 * @param {import("./types.js").Tab} tab
 */
export function uploader(page, { path, ordered }) {
  const input = h("input", { type: "file", accept: ".lxf,.lxfml", multiple: true, hidden: true });
  const choose = button("Upload a model", () => input.click(), { icon: "upload", kind: "primary" });
  choose.title = "An .lxf or .lxfml file. You can also drop it on this page.";
  let queue = Promise.resolve();

  /** @param {File} file */
  async function upload(file) {
    try {
      if (file.size > MOST_MIB << 20) throw new ApiError("too_large", `That is too large: the limit is ${MOST_MIB} MiB.`);
      await ordered(await send("POST", url(`${path}/models`, { name: file.name.replace(/\.\w+$/, "") }), file));
    } catch (error) {
      if (error instanceof ApiError) toast(`${file.name}: ${error.message}`, "bad");
      else report(error);
    }
  }

  /** @param {FileList | null | undefined} files */
  function take(files) {
    for (const file of files ?? []) queue = queue.then(() => whileBusy(choose, () => upload(file)));
  }

  input.addEventListener("change", () => {
    take(input.files);
    input.value = ""; // so that the same file can be chosen again
  });
  page.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    page.dataset.drop = "Drop .lxf or .lxfml files into your bag";
  });
  page.addEventListener("dragleave", (event) => {
    if (!(event.relatedTarget instanceof Node && page.contains(event.relatedTarget))) delete page.dataset.drop;
  });
  page.addEventListener("drop", (event) => {
    event.preventDefault();
    delete page.dataset.drop;
    take(event.dataTransfer?.files);
  });
  return h("span", {}, choose, input);
}
