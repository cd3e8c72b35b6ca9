/** Cheering a winner. */
import { pawnPicture } from "../art/pawn.js";
import { t } from "../lib/catalogue.js";
import { h } from "../lib/dom.js";
import { vibrate } from "../lib/shaking.js";
import { sound } from "../lib/sound.js";
import { say, speaks } from "../lib/speech.js";
import { confetti } from "./effects.js";

/** @param {import("../lib/types.js").Color} color @param {string} caption */
export function podium(color, caption) {
  const pawns = [pawnPicture(color, "", false), pawnPicture(color, "tagged"), pawnPicture(color, "", false)];
  return h("div", { class: "podium" }, pawns, h("p", {}, caption));
}

/** @param {HTMLDialogElement} dialog @param {string[]} sentences those of its words that are read aloud */
export function celebrate(dialog, sentences) {
  sound("win");
  vibrate([60, 60, 60, 60, 200]);
  confetti(dialog);
  if (speaks()) say(t("paragraph", { sentences }));
}
