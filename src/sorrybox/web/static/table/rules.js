/** The rules, in pictures and a few words. */
import { diePicture } from "../art/dice.js";
import { pawnPicture } from "../art/pawn.js";
import { h, loadStyles, picture } from "../lib/dom.js";
import { GAMES, VARIANTS } from "../lib/games.js";
import { openDialog } from "../lib/messages.js";
import { brick } from "../maze/bricks.js";

/** @import { GameName, Variant } from "../lib/types.js" */
/** @typedef {[picture: SVGElement, title: string, text: string]} Rule */

/** @param {"red" | "white"} color */
const wall = (color) => picture("-46 -46 92 92", "", brick(color, false));

/** @type {Record<GameName, () => Rule[]>} */
const RULES = {
  shakin: () => [
    [
      pawnPicture("red", "tagged"),
      "Get four dice HOME",
      "On your turn, shake all the dice in your START, and the blue die too.",
    ],
    [diePicture("white", "red"), "Your colour", "The die goes to your HOME."],
    [diePicture("white", "blank"), "A blank", "The die goes back to your START for next time."],
    [
      diePicture("white", "yellow"),
      "Another colour",
      "The die goes to that player's START. If nobody plays that colour, the next player gets it.",
    ],
    [
      diePicture("blue", "slide"),
      "SLIDE",
      "One die slides out of your HOME to the next player's START, even if it was your fourth.",
    ],
    [diePicture("blue", "sorry"), "SORRY!", "Take a die out of someone's HOME and put it in your START."],
  ],
  ubuild: () => [
    [
      pawnPicture("red", "tagged"),
      "Tag, then race Home",
      "Walk your large pawn to the SORRY! space to wake your small pawns. Get all three Home to win.",
    ],
    [
      diePicture("blue", 4),
      "The blue die is your steps",
      "Share them among your pawns. Each pawn moves once a turn, and you needn't use every step.",
    ],
    [
      wall("red"),
      "Hop your own walls",
      "All other walls stop you. On your first turn you must leave Home over your own wall.",
    ],
    [
      pawnPicture("blue", "", false),
      "Bump!",
      "You may walk through pawns. Land on one and you bounce one space further for free.",
    ],
    [
      diePicture("red", "wall"),
      "WALL",
      "Move a white wall to an empty gap, before your steps or after them.",
    ],
    [
      diePicture("red", "claw"),
      "CLAW",
      "You get one try to carry another player's large pawn to its Home or to the SORRY! space.",
    ],
    [diePicture("red", "ignore"), "IGNORE WALLS", "This turn, your pawns hop over every wall."],
    [
      pawnPicture("green", "frozen", false),
      "Large pawn last",
      "While your large pawn is Home, your small pawns are frozen. Move it out to thaw them.",
    ],
  ],
};

/**
 * @param {GameName} game
 * @param {Record<Variant, boolean>} variants those that are on are explained too
 */
export async function openRules(game, variants) {
  await loadStyles("css/dialogs.css");
  const chosen = VARIANTS.filter(({ key }) => game === "ubuild" && variants[key]);
  /** @type {Rule[]} */
  const extra = chosen.map(({ title, blurb }) => [wall("white"), title, blurb]);
  const items = [...RULES[game](), ...extra].map(([art, title, text]) =>
    h("li", {}, art, h("div", {}, h("h3", {}, title), h("p", {}, text))),
  );
  openDialog(`How to play ${GAMES[game].title}`, h("ul", { class: "plain-list stack rules" }, items));
}
