/** The rules, in pictures and a few words. */

import { diePicture } from "../art/dice.js";
import { pawnPicture } from "../art/pawn.js";
import { t } from "../lib/catalogue.js";
import { h, loadStyles, picture, set } from "../lib/dom.js";
import { VARIANTS } from "../lib/games.js";
import { openDialog } from "../lib/messages.js";
import { hush, say, speaks } from "../lib/speech.js";
import { button } from "../lib/widgets.js";
import { brick } from "../maze/bricks.js";

/** @import { GameName, Options, Variant } from "../lib/types.js" */
/** @typedef {[picture: SVGElement, title: string, text: string]} Rule */

/** @param {"red" | "white"} color */
const wall = (color) => picture("-46 -46 92 92", "", brick(color, false));

/** @type {Record<GameName, () => Rule[]>} */
const RULES = {
  shakin: () => [
    [pawnPicture("red", "tagged"), t("how_to.shakin_goal.title"), t("how_to.shakin_goal.text")],
    [diePicture("white", "red"), t("how_to.own.title"), t("how_to.own.text")],
    [diePicture("white", "blank"), t("how_to.blank.title"), t("how_to.blank.text")],
    [diePicture("white", "yellow"), t("how_to.other.title"), t("how_to.other.text")],
    [diePicture("blue", "slide"), t("how_to.slide.title"), t("how_to.slide.text")],
    [diePicture("blue", "sorry"), t("how_to.sorry.title"), t("how_to.sorry.text")],
  ],
  ubuild: () => [
    [pawnPicture("red", "tagged"), t("how_to.ubuild_goal.title"), t("how_to.ubuild_goal.text")],
    [diePicture("blue", 4), t("how_to.steps.title"), t("how_to.steps.text")],
    [wall("red"), t("how_to.hop.title"), t("how_to.hop.text")],
    [pawnPicture("blue", "", false), t("how_to.bump.title"), t("how_to.bump.text")],
    [diePicture("red", "wall"), t("how_to.wall.title"), t("how_to.wall.text")],
    [diePicture("red", "claw"), t("how_to.claw.title"), t("how_to.claw.text")],
    [diePicture("red", "ignore"), t("how_to.ignore.title"), t("how_to.ignore.text")],
    [pawnPicture("green", "frozen", false), t("how_to.frozen.title"), t("how_to.frozen.text")],
  ],
};

/** A rule's picture, which says the rule when it is tapped. @param {SVGElement} art @param {string} title @param {string} text */
function sayingButton(art, title, text) {
  const element = button(art, () => say(text), { icon: "talk", kind: "saying" });
  return set(element, { "aria-label": t("aloud.this", { title }) });
}

/**
 * @param {GameName} game
 * @param {Options | Record<Variant, boolean>} variants those that are on are explained too
 */
export async function openRules(game, variants) {
  await loadStyles("css/dialogs.css", ...(speaks() ? ["language/language.css"] : []));
  const chosen = VARIANTS.filter(({ key }) => game === "ubuild" && "fast" in variants && variants[key]);
  /** @type {Rule[]} */
  const extra = chosen.map(({ title, blurb }) => [wall("white"), title, blurb]);
  const items = [...RULES[game](), ...extra].map(([art, title, text]) =>
    h(
      "li",
      {},
      speaks() ? sayingButton(art, title, text) : art,
      h("div", {}, h("h3", {}, title), h("p", {}, text)),
    ),
  );
  const list = h("ul", { class: "plain-list stack rules" }, items);
  openDialog(t("how_to.title", { game }), list).addEventListener("close", hush);
}
