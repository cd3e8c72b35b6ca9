/** Choosing an opponent by its face. */
import { icon } from "../art/icons.js";
import { t } from "../lib/catalogue.js";
import { h, loadStyles, set } from "../lib/dom.js";
import { openDialog } from "../lib/messages.js";
import { beatenBy, botFace, botName, LADDER, placeOnLadder } from "../lib/opponents.js";
import { button } from "../lib/widgets.js";

/** @import { GameName } from "../lib/types.js" */

/**
 * @param {GameName} game
 * @param {string} chosen
 * @param {string} player the name of whoever's trophies are shown
 * @param {(bot: string) => void} choose
 */
export async function openPicker(game, chosen, player, choose) {
  await loadStyles("ladder/ladder.css");
  if (document.querySelector(".opponents")) return; // A second tap came while that loaded.
  const takesSkill = game === "ubuild";

  /** @param {string} bot @param {number} rung */
  function card(bot, rung) {
    const beaten = takesSkill && beatenBy(player).includes(bot);
    const isNext = takesSkill && rung > 0 && rung === placeOnLadder(player);
    const words = h(
      "span",
      { class: "words" },
      h("strong", {}, botName(bot)),
      " ",
      h("small", { class: "soft" }, t("ladder.level", { level: rung + 1 })),
      " ",
      takesSkill && h("span", { class: "habit" }, t(`ladder.habit.${bot}`)),
    );
    const trophy = h(
      "span",
      { class: "mark", role: "img", "aria-label": t("ladder.beaten") },
      icon("trophy"),
    );
    const mark = beaten ? trophy : isNext && h("span", { class: "mark" }, t("ladder.try"));
    const option = button([botFace(bot), words, mark], () => {
      dialog.close();
      choose(bot);
    });
    return h("li", {}, set(option, { "aria-pressed": bot === chosen, autofocus: bot === chosen }));
  }

  const list = h("ol", { class: "plain-list opponents" }, LADDER.map(card));
  const note = !takesSkill && h("p", { class: "aside" }, t("ladder.all_luck"));
  const dialog = openDialog(t("ladder.choose"), note, list, h("p", { class: "soft" }, t("ladder.same_dice")));
}
