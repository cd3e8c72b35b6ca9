/** Cheering a winner. */
import { pawnPicture } from "../art/pawn.js";
import { h } from "../lib/dom.js";
import { readOut } from "../lib/speech.js";
import { fanfare } from "./effects.js";

/** @param {import("../lib/types.js").Color} color @param {string} caption */
export function podium(color, caption) {
  const pawns = [pawnPicture(color, "", false), pawnPicture(color, "tagged"), pawnPicture(color, "", false)];
  return h("div", { class: "podium" }, pawns, h("p", {}, caption));
}

/** @param {HTMLDialogElement} dialog @param {string[]} sentences those of its words that are read aloud */
export function celebrate(dialog, sentences) {
  fanfare(dialog);
  readOut(...sentences);
}
