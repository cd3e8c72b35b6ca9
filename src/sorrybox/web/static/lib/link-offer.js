/** A link to pass on: by the share sheet, or by copying. A plain-HTTP page has no sheet, and perhaps no way to copy. */
import { t } from "./catalogue.js";
import { h } from "./dom.js";
import { toast } from "./messages.js";
import { button, copyField } from "./widgets.js";

/** @param {string} url @param {string} label of its field */
export function linkOffer(url, label) {
  const field = h("input", { class: "field", readonly: true, "aria-label": label, value: url });
  const copy = async () => toast((await copyField(field)) ? t("page.link_copied") : t("page.link_selected"));
  const share = () =>
    navigator.share({ url }).catch((error) => (error.name === "AbortError" ? undefined : copy()));
  const canShare = "share" in navigator;
  return [
    canShare && button(t("send.share"), share, { icon: "link", kind: "primary big" }),
    h(
      "div",
      { class: "link-field" },
      field,
      button(t("page.copy"), copy, { icon: "copy", kind: canShare ? "" : "primary" }),
    ),
  ];
}
