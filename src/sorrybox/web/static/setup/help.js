/** What makes a planned game fair: each seat's help, and the dice. The dialog that sets them is in fair/. */
import { t } from "../lib/catalogue.js";
import { fill, h } from "../lib/dom.js";
import { toastError } from "../lib/messages.js";
import { house } from "../lib/progress.js";
import { button } from "../lib/widgets.js";
import { chosenDesign, differences } from "./design.js";
import { nameAtTable } from "./line-up.js";
import { diceLines, softLines } from "./mazes.js";
import { helpOf } from "./plan.js";

/** @import { Design, GameName, UBuildDice, UBuildOptions } from "../lib/types.js" */
/** @import { Plan } from "./plan.js" */

/** Where the family's dice and Claw odds differ from the box's. */
export const houseRules = {
  /** @returns {Partial<UBuildDice>} */
  get: () => house().choice("rules", {}),
  /** @param {Partial<UBuildDice>} rules */
  set: (rules) => house().choose("rules", rules),
};

/** The maze and dice of the game that is being set up. */
export class Equipment {
  /** Set on this visit, for this game and its rematches. @type {Partial<UBuildDice>} */
  edits = {};

  /** @param {UBuildOptions} usual the standard game's options */
  constructor(usual) {
    this.usual = usual;
  }

  /** The box's dice, but for the house rules. */
  get house() {
    return { ...this.usual, ...houseRules.get() };
  }

  /** Where the chosen maze's own dice differ from the box's. */
  get #own() {
    return differences(chosenDesign() ?? {}, this.usual);
  }

  /** A maze's own dice come before the house rules. @returns {Design & UBuildDice} */
  get design() {
    const { blue_die, red_die, claw_chance } = { ...this.house, ...this.#own, ...this.edits };
    return { maze: (chosenDesign() ?? this.usual).maze, blue_die, red_die, claw_chance };
  }

  /** The dice and odds that are not the maze's own, which are listed beside the maze. */
  get linesBeyondMaze() {
    return diceLines(this.design, { ...this.usual, ...this.#own });
  }
}

/**
 * The button that opens the dialog. Whatever is set there is listed under it, so that nobody forgets it.
 * @param {GameName} game
 * @param {Plan} plan edited in place
 * @param {Equipment} equipment
 */
export function fairButton(game, plan, equipment) {
  const summary = h("div", { class: "fair-summary" });
  const open = () =>
    import("../fair/dialog.js")
      .then(({ openFair }) => openFair(game, plan, equipment, refresh))
      .catch(toastError);

  function refresh() {
    const helps = plan.seats.flatMap((seat) => {
      const name = nameAtTable(seat, plan);
      const { head_start, hints, slow_claw } = helpOf(game, plan, seat);
      return softLines(
        head_start > 0 && t(`fair.has_start.${game}`, { name, count: head_start }),
        hints && t("fair.has_hints", { name }),
        slow_claw && t("fair.has_slow_claw", { name }),
      );
    });
    fill(summary, helps, game === "ubuild" && equipment.linesBeyondMaze);
    summary.hidden = !summary.hasChildNodes();
  }

  const opener = button(t("fair.title"), open, { icon: "sliders" });
  return { element: h("div", { class: "fair-offer" }, opener, summary), refresh };
}
