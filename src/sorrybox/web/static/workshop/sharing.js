/** Taking a maze out of the workshop: as a link, a file or a printed sheet. */
import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { closing, openDialog, toast } from "../lib/messages.js";
import { button, copyField, download } from "../lib/widgets.js";
import { linkTo } from "./link.js";

/** @import { Draft, Kit } from "./types.js" */

/** @param {Draft} draft @param {string} extension */
function fileName({ maze }, extension) {
  const words = (maze.name ?? "").toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["maze"];
  return `${[...words.join("-")].slice(0, 60).join("")}.${extension}`;
}

/** @param {Draft} draft @param {string} file */
export const downloadMaze = (draft, file) => download(fileName(draft, "toml"), file);

/** @param {Draft} draft @param {Kit["page"]} page */
export function openShare(draft, { url, reachable }) {
  // An address that was typed on another device is the best there is, path and all.
  const page = new URL(url).host === location.host ? location.origin + location.pathname : url;
  const link = h("input", {
    class: "field",
    readonly: true,
    "aria-label": "Link",
    value: linkTo(page, draft),
  });
  const copy = async () => toast((await copyField(link)) ? "Link copied." : "Copy the selected link.");
  const unshared = "This link opens only on this computer. To reach others, download the maze or start ";
  openDialog(
    "Share this maze",
    h("p", {}, "The link holds the whole maze and its dice. Whoever opens it gets a copy of their own."),
    h("div", { class: "share-link" }, link, button("Copy", copy, { icon: "copy", kind: "primary" })),
    !reachable && h("p", { class: "aside" }, unshared, h("code", {}, "sorrybox serve --share")),
  );
}

/** @param {Draft} draft */
export async function openSheet(draft) {
  const svg = await api("POST", "workshop/sheets", { body: { options: draft } });
  const src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  const dialog = openDialog(
    "Build it in bricks",
    h(
      "div",
      { class: "row" },
      button("Print", () => print(), { icon: "print", kind: "primary" }),
      h("a", { class: "button", href: src, download: fileName(draft, "svg") }, "Save as a picture"),
    ),
    h("img", { src, alt: "The maze's plan, with a checklist of every piece and its place" }),
  );
  dialog.classList.add("sheet");
  closing(dialog).addEventListener("abort", () => URL.revokeObjectURL(src));
}
