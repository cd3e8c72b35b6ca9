/** Telling the user: dialogs, toasts, and announcements for screen readers. */
import { t } from "./catalogue.js";
import { h } from "./dom.js";
import { readOut, speaks } from "./speech.js";
import { button, iconButton } from "./widgets.js";

/** @import { Child } from "./dom.js" */

/** @param {string} text */
export function toast(text) {
  document.querySelector(".toast")?.remove();
  const note = h("div", { class: "toast", role: !speaks() && "alert" }, text);
  readOut(text);
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(note);
  setTimeout(() => note.remove(), 2500 + 50 * text.length);
}

/** @param {unknown} error */
export function toastError(error) {
  toast(error instanceof Error ? error.message : String(error));
}

/**
 * Opens a modal dialog, which removes itself when it closes.
 * @param {string} title
 * @param {Child[]} content
 */
export function openDialog(title, ...content) {
  const dialog = h("dialog", { class: "card", "aria-label": title });
  dialog.addEventListener("close", () => dialog.remove());
  const close = iconButton("close", t("page.close"), () => dialog.close());
  dialog.append(h("header", {}, h("h2", {}, title), close), h("div", { class: "stack" }, ...content));
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks before something that can't be taken back.
 * @param {string} title
 * @param {string} text
 * @param {string} verb the label of the button that agrees
 * @param {string} [instead] the label of the other button, where that is the one to recommend
 * @returns {Promise<boolean>}
 */
export function confirmed(title, text, verb, instead) {
  const agree = button(verb, () => dialog.close("yes"), { kind: instead ? "" : "primary" });
  const cancel = button(instead ?? t("page.cancel"), () => dialog.close(), {
    kind: instead ? "primary" : "",
  });
  const dialog = openDialog(title, h("p", {}, text), h("div", { class: "row" }, agree, cancel));
  readOut(title, text);
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")),
  );
}

/** A signal that is aborted when a dialog closes. @param {HTMLDialogElement} dialog */
export function closing(dialog) {
  const controller = new AbortController();
  dialog.addEventListener("close", () => controller.abort());
  return controller.signal;
}
