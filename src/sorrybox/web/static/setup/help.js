/** What makes a planned game fair: each seat's help, and the dice. The dialog that sets them is in fair/. */
import { t } from "../lib/catalogue.js";
import { fill, h } from "../lib/dom.js";
import { toastError } from "../lib/messages.js";
import { house } from "../lib/progress.js";
import { button } from "../lib/widgets.js";
import { chosenDesign } from "./design.js";
import { nameAtTable } from "./line-up.js";
import { diceLines } from "./mazes.js";
import { helpOf } from "./plan.js";

/** @import { Design, GameName, UBuildDice, UBuildOptions } from "../lib/types.js" */
/** @import { Plan } from "./plan.js" */

const DICE = /** @type {const} */ (["blue_die", "red_die", "claw_chance"]);

/** @param {Partial<UBuildDice>} dice @param {UBuildDice} other @returns {Partial<UBuildDice>} */
export const differences = (dice, other) =>
  Object.fromEntries(
    DICE.filter((key) => `${dice[key] ?? other[key]}` !== `${other[key]}`).map((key) => [key, dice[key]]),
  );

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

  /** A maze's own dice come before the house rules. @returns {Design & UBuildDice} */
  get design() {
    const chosen = chosenDesign() ?? { maze: this.usual.maze };
    const { blue_die, red_die, claw_chance } = {
      ...this.usual,
      ...houseRules.get(),
      ...differences(chosen, this.usual),
      ...this.edits,
    };
    return { maze: chosen.maze, blue_die, red_die, claw_chance };
  }

  /** The dice and odds that are not the maze's own, which are listed beside the maze. */
  get linesBeyondMaze() {
    const own = { ...this.usual, ...differences(chosenDesign() ?? {}, this.usual) };
    return diceLines(this.design, own).filter((line) => line !== false);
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
    const helps = plan.seats.flatMap((seat, index, seats) => {
      const [name, { head_start, hints, slow_claw }] = [
        nameAtTable(seat, index, seats),
        helpOf(game, plan, seat),
      ];
      return [
        head_start > 0 && t(`fair.has_start.${game}`, { name, count: head_start }),
        hints && t("fair.has_hints", { name }),
        slow_claw && t("fair.has_slow_claw", { name }),
      ];
    });
    const dice = game === "ubuild" ? equipment.linesBeyondMaze : [];
    const lines = [...helps, ...dice].filter((line) => line !== false);
    fill(
      summary,
      lines.map((line) => h("p", { class: "soft" }, line)),
    ).hidden = !lines.length;
  }

  const element = h(
    "div",
    { class: "fair-offer" },
    button(t("fair.title"), open, { icon: "sliders" }),
    summary,
  );
  return { element, refresh };
}
