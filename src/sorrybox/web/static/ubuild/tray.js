/** U-Build's two dice. They show what is left of the turn, and pick between pawns and the red die's power. */

import { diePicture } from "../art/dice.js";
import { t } from "../lib/catalogue.js";
import { fill, h, set } from "../lib/dom.js";
import { pause } from "../lib/motion.js";
import { sound } from "../lib/sound.js";
import { singleTap } from "../lib/widgets.js";
import { tumble } from "../table/effects.js";

/** @import { UBuildOptions, UBuildView } from "../lib/types.js" */

/** A caption with more characters than this is set smaller. */
const SHORT_CAPTION = 9;

export class Tray {
  /** @param {UBuildOptions} options @param {(die: "blue" | "red") => void} pick */
  constructor(options, pick) {
    this.options = options;
    this.blue = h("button", { type: "button", class: "tool", onclick: singleTap(() => pick("blue")) });
    this.red = h("button", { type: "button", class: "tool", onclick: singleTap(() => pick("red")) });
    this.element = h("div", { class: "tray" }, this.blue, this.red);
  }

  /** @param {UBuildView} view */
  draw({ roll, pips, red_played }) {
    const used = red_played && roll?.red !== "ignore";
    /** @param {string} heard what only a screen reader says @param {string} seen */
    const caption = (heard, seen) => [
      h("span", { class: "unseen" }, heard, " "),
      h("span", { class: seen.length > SHORT_CAPTION && "long" }, seen),
    ];
    const steps = roll
      ? caption(t("tray.blue_rolled", { pips: roll.blue }), t("tray.steps_left", { pips }))
      : caption(t("tray.blue"), t("tray.steps"));
    const power = caption(
      t(used ? "tray.red_used" : "tray.red"),
      t(roll ? `tray.power.${roll.red}` : "tray.no_power"),
    );
    fill(
      set(this.blue, { "data-spent": roll !== null && !pips }),
      diePicture("blue", roll?.blue ?? "?"),
      steps,
    );
    fill(set(this.red, { "data-spent": used }), diePicture("red", roll?.red ?? "?"), power);
  }

  /** Marks the die in use, and one that could be used instead. @param {"blue" | "red" | null} die @param {boolean} redPlayable */
  highlight(die, redPlayable) {
    set(this.blue, { "aria-pressed": die === "blue" });
    set(this.red, { "aria-pressed": die === "red", "data-playable": redPlayable && die !== "red" });
  }

  /** Throws both dice from the middle of the board. @param {UBuildView} view @param {Element} board */
  async roll(view, board) {
    this.draw(view);
    this.element.classList.add("rolling");
    const from = board.getBoundingClientRect();
    const [blue, red] = this.element.querySelectorAll("svg");
    sound("dice");
    await Promise.all([
      tumble(blue, "blue", this.options.blue_die, from),
      tumble(red, "red", this.options.red_die, from),
    ]);
    this.element.classList.remove("rolling");
    await pause(250);
  }
}
