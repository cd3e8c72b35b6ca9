/** Choosing an opponent by its face. */
import { icon } from "../art/icons.js";
import { t } from "../lib/catalogue.js";
import { fill, h, loadStyles, set } from "../lib/dom.js";
import { openDialog } from "../lib/messages.js";
import { botFace, botName, hasBeaten, LADDER, placeOnLadder } from "../lib/opponents.js";
import { playerSwitch, progress } from "../lib/progress.js";
import { button } from "../lib/widgets.js";

/** @import { GameName } from "../lib/types.js" */

/** @param {GameName} game @param {string} chosen @param {(bot: string) => void} choose */
export async function openPicker(game, chosen, choose) {
  await loadStyles("ladder/ladder.css");
  const list = h("ol", { class: "plain-list opponents" });
  const takesSkill = game === "ubuild";

  /** @param {string} bot @param {number} rung */
  function card(bot, rung) {
    const player = progress();
    const beaten = takesSkill && hasBeaten(player, bot);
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

  const draw = () => fill(list, LADDER.map(card));
  draw();
  const note = takesSkill ? playerSwitch(draw) : h("p", { class: "aside" }, t("ladder.all_luck"));
  const dialog = openDialog(t("ladder.choose"), note, list, h("p", { class: "soft" }, t("ladder.same_dice")));
}
