/** Taking a maze out of the workshop: as a link, a file or a printed sheet. */

import { language, t } from "../lib/catalogue.js";
import { h, loadStyles } from "../lib/dom.js";
import { linkOffer } from "../lib/link-offer.js";
import { closing, openDialog } from "../lib/messages.js";
import { isApp } from "../lib/platform.js";
import { call } from "../lib/transport.js";
import { button, download } from "../lib/widgets.js";
import { withNetworkSwitch } from "../relatives/network.js";
import { linkTo } from "./link.js";

/** @import { Draft } from "../lib/types.js" */

/** @param {Draft} draft @param {string} extension */
function fileName({ maze }, extension) {
  const words = (maze.name ?? "").toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [t("sharing.file_name")];
  return `${[...words.join("-")].slice(0, 60).join("")}.${extension}`;
}

/** @param {Draft} draft @param {string} file */
export const downloadMaze = (draft, file) => download(fileName(draft, "toml"), file);

/** @param {Draft} draft */
export async function openShare(draft) {
  const link = await withNetworkSwitch(async () => {
    const { url, reachable } = (await call("workshop", {})).page;
    // An address that was typed on another device is the best there is, path and all.
    const page = isApp || new URL(url).host === location.host ? location.origin + location.pathname : url;
    return { reachable: reachable || isApp, content: linkOffer(linkTo(page, draft), t("sharing.link")) };
  });
  await loadStyles("css/dialogs.css");
  openDialog(t("sharing.title"), h("p", {}, t("sharing.about")), link);
}

/** @param {Draft} draft */
export async function openSheet(draft) {
  const styles = loadStyles("workshop/overlays.css");
  const [{ text }] = await Promise.all([call("sheet", { options: { ...draft }, language }), styles]);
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
