/** The page's common controls. */

import { icon } from "../art/icons.js";
import { t } from "./catalogue.js";
import { h } from "./dom.js";

/** @import { Child } from "./dom.js" */
/** @import { IconName } from "../art/icons.js" */

/** Two taps this close together are one. */
export const DOUBLE_TAP_MS = 350;

/**
 * A click listener that ignores the second tap of a double tap, by which time a button may mean something else.
 * @param {() => unknown} listener
 */
export function singleTap(listener) {
  let last = -Infinity;
  return (/** @type {MouseEvent} */ { detail, timeStamp }) => {
    const byPointer = detail > 0;
    if (byPointer && timeStamp - last < DOUBLE_TAP_MS) return;
    last = timeStamp;
    listener();
  };
}

/**
 * @param {Child} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {{icon?: IconName, kind?: string}} look `kind` is any of "primary", "big" and "quiet"
 */
export function button(label, onclick, { icon: name, kind = "" } = {}) {
  return h("button", { type: "button", class: `button ${kind}`, onclick }, name && icon(name), label);
}

/**
 * A button that shows only an icon.
 * @param {IconName} name
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 */
export function iconButton(name, label, onclick, kind = "quiet") {
  const attributes = { type: "button", class: `button square ${kind}`, "aria-label": label, title: label };
  return h("button", { ...attributes, onclick }, icon(name));
}

/**
 * A link that shows only an icon.
 * @param {IconName} name
 * @param {string} label
 * @param {string} href
 */
export function iconLink(name, label, href, kind = "quiet") {
  return h("a", { class: `button square ${kind}`, href, "aria-label": label, title: label }, icon(name));
}

/**
 * A page's heading, after a link back to the start screen.
 * @param {string} title
 * @param {Child[]} extras
 */
export function pageHead(title, ...extras) {
  const back = iconLink("back", t("page.all_games"), "#/", "");
  return h("header", { class: "page-head" }, back, h("h1", {}, title), ...extras);
}

/**
 * An on-off switch with a line of explanation.
 * @param {string} label
 * @param {string} explanation
 * @param {boolean} checked
 * @param {(on: boolean) => void} change
 */
export function toggle(label, explanation, checked, change) {
  const input = h("input", { type: "checkbox", role: "switch", checked });
  input.addEventListener("change", () => change(input.checked));
  const words = h("span", {}, h("strong", {}, label), h("span", { class: "soft" }, explanation));
  return h("label", { class: "switch" }, words, input);
}

let groups = 0;

/**
 * One choice among a few, side by side.
 * @template T
 * @param {string} legend
 * @param {[T, string][]} choices values with their labels
 * @param {T} chosen
 * @param {(value: T) => void} change
 */
export function segments(legend, choices, chosen, change) {
  const name = `segments-${groups++}`;
  const labels = choices.map(([value, label]) => {
    const input = h("input", {
      type: "radio",
      class: "over-label",
      name,
      checked: value === chosen,
      onchange: () => change(value),
    });
    return h("label", {}, input, label);
  });
  return h("fieldset", { class: "segments" }, h("legend", {}, legend), h("div", {}, labels));
}

/**
 * Offers text as a file to save.
 * @param {string} name
 * @param {string} text
 */
export function download(name, text, type = "application/toml") {
  const href = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * A button that asks for a TOML file.
 * @param {string} label
 * @param {(file: File) => unknown} open
 */
export function fileButton(label, open) {
  // No `accept`: iOS knows no type for .toml, and would grey such files out.
  const input = h("input", { type: "file", hidden: true });
  input.addEventListener("change", () => {
    if (input.files?.[0]) open(input.files[0]);
    input.value = "";
  });
  return h(
    "span",
    {},
    button(label, () => input.click(), { icon: "folder" }),
    input,
  );
}

/**
 * Copies a field's text, and says whether that worked. Plain-HTTP pages have no clipboard API.
 * @param {HTMLInputElement} field
 */
export async function copyField(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}
