/** The cup, and the dice that it spills on the felt. */
import { COLORS } from "../art/colors.js";
import { diePicture } from "../art/dice.js";
import { cupArt } from "../art/props.js";
import { t } from "../lib/catalogue.js";
import { fill, h, picture } from "../lib/dom.js";
import { animate, offsetTo } from "../lib/motion.js";
import { sound } from "../lib/sound.js";
import { tumble } from "../table/effects.js";
import { Thrower } from "../table/thrower.js";
import { MS } from "./timing.js";

/** @import { ShakinRoll } from "../lib/types.js" */

export class Cup {
  #art = picture("-75 -90 150 180", "", cupArt());
  #thrown = h("div", { class: "thrown", "aria-hidden": true });
  // The main button does the same, so the keyboard need not stop here.
  #button = h(
    "button",
    { type: "button", class: "shaker", tabindex: -1, "aria-label": t("felt.cup") },
    this.#art,
  );

  /** @param {() => void} release */
  constructor(release) {
    this.thrower = new Thrower(this.#button, release);
    this.element = h("div", { class: "middle" }, this.#button, this.#thrown, this.thrower.asker);
  }

  /** Puts dice on the felt; the cup glides aside for them. @param {SVGElement[]} dice */
  lay(dice) {
    const from = this.#button.getBoundingClientRect();
    fill(this.#thrown, dice).classList.toggle("many", dice.length > 8);
    const { x } = offsetTo(this.#button, from);
    if (from.width && x) animate(this.#button, { translate: [`${x}px`, "0px"] }, MS.gather);
  }

  /** Dice jump into the cup while it rattles. @param {Element[]} dice */
  async gather(dice) {
    const cup = this.#art.getBoundingClientRect();
    const jumps = dice.map(async (die) => {
      const { x, y } = offsetTo(die, cup);
      const translate = ["0 0", `${x}px ${y - cup.height / 3}px`];
      await animate(die, { translate, opacity: [1, 1, 0.4] }, 0.8 * MS.gather, "ease-in");
      die.remove();
    });
    sound("rattle");
    const rotate = [0, -16, 14, -16, 60].map((angle) => `${angle}deg`);
    await Promise.all([...jumps, animate(this.#art, { rotate }, MS.gather, "linear")]);
  }

  /** Spills a roll onto the felt, and returns its regular dice. @param {ShakinRoll} roll */
  async spill(roll) {
    const dice = roll.dice.map(({ face }) => diePicture("white", face));
    const blue = diePicture("blue", roll.blue);
    const cup = this.#art.getBoundingClientRect();
    this.lay([...dice, blue]);
    sound("dice");
    await Promise.all([
      animate(this.#art, { rotate: ["60deg", "75deg", "0deg"] }, MS.tumble),
      tumble(blue, "blue", ["blank", "sorry", "slide"], cup, MS.tumble),
      ...dice.map((die) => tumble(die, "white", [...COLORS, "blank"], cup, MS.tumble)),
    ]);
    return dice;
  }
}
