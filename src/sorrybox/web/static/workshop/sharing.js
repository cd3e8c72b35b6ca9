/** Taking a maze out of the workshop: as a link, a file or a printed sheet. */

import { language, parts, t } from "../lib/catalogue.js";
import { h } from "../lib/dom.js";
import { closing, openDialog, toast } from "../lib/messages.js";
import { isApp } from "../lib/platform.js";
import { call } from "../lib/transport.js";
import { button, copyField, download } from "../lib/widgets.js";
import { linkTo } from "./link.js";

/** @import { Draft, Kit } from "../lib/types.js" */

/** @param {Draft} draft @param {string} extension */
function fileName({ maze }, extension) {
  const words = (maze.name ?? "").toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [t("sharing.file_name")];
  return `${[...words.join("-")].slice(0, 60).join("")}.${extension}`;
}

/** @param {Draft} draft @param {string} file */
export const downloadMaze = (draft, file) => download(fileName(draft, "toml"), file);

/** @param {Draft} draft @param {Kit["page"]} page */
export function openShare(draft, { url, reachable }) {
  // An address that was typed on another device is the best there is, path and all.
  const page = isApp || new URL(url).host === location.host ? location.origin + location.pathname : url;
  const link = h("input", {
    class: "field",
    readonly: true,
    "aria-label": t("sharing.link"),
    value: linkTo(page, draft),
  });
  const copy = async () => toast((await copyField(link)) ? t("sharing.copied") : t("sharing.copy_by_hand"));
  const command = h("code", {}, "sorrybox serve --share");
  openDialog(
    t("sharing.title"),
    h("p", {}, t("sharing.about")),
    h(
      "div",
      { class: "share-link" },
      link,
      button(t("sharing.copy"), copy, { icon: "copy", kind: "primary" }),
    ),
    !(reachable || isApp) && h("p", { class: "aside" }, parts("sharing.unreachable", { command })),
  );
}

/** @param {Draft} draft */
export async function openSheet(draft) {
  const { text } = await call("sheet", { options: { ...draft }, language });
  const src = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
  const dialog = openDialog(
    t("sharing.sheet"),
    h(
      "div",
      { class: "row" },
      button(t("bench.print"), () => print(), { icon: "print", kind: "primary" }),
      h("a", { class: "button", href: src, download: fileName(draft, "svg") }, t("sharing.save_picture")),
    ),
    h("img", { src, alt: t("sharing.sheet_about") }),
  );
  dialog.classList.add("sheet");
  closing(dialog).addEventListener("abort", () => URL.revokeObjectURL(src));
}
