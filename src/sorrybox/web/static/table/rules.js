/** The rules, in pictures and a few words. */

import { diePicture } from "../art/dice.js";
import { pawnPicture } from "../art/pawn.js";
import { t } from "../lib/catalogue.js";
import { h, loadStyles, picture } from "../lib/dom.js";
import { VARIANTS } from "../lib/games.js";
import { openDialog } from "../lib/messages.js";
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

/**
 * @param {GameName} game
 * @param {Options | Record<Variant, boolean>} variants those that are on are explained too
 */
export async function openRules(game, variants) {
  await loadStyles("css/dialogs.css");
  const chosen = VARIANTS.filter(({ key }) => game === "ubuild" && "fast" in variants && variants[key]);
  /** @type {Rule[]} */
  const extra = chosen.map(({ title, blurb }) => [wall("white"), title, blurb]);
  const items = [...RULES[game](), ...extra].map(([art, title, text]) =>
    h("li", {}, art, h("div", {}, h("h3", {}, title), h("p", {}, text))),
  );
  openDialog(t("how_to.title", { game }), h("ul", { class: "plain-list stack rules" }, items));
}
