/** The win-chance bar: one stretch a seat, with its colour's shape and its chance. */

import { emblem } from "../art/colors.js";
import { t } from "../lib/catalogue.js";
import { h, picture, set } from "../lib/dom.js";
import { namedChance, percent } from "./numbers.js";

/** @import { Color } from "../art/colors.js" */

export class ChanceBar {
  /** @param {{color: Color}[]} seats */
  constructor(seats) {
    this.numbers = seats.map(() => h("span"));
    this.stretches = seats.map(({ color }, seat) =>
      h(
        "div",
        { class: color },
        picture("-11 -11 22 22", "shape", emblem(color, 20, 0, 0, "paint-dark")),
        this.numbers[seat],
      ),
    );
    this.element = h("div", { class: "chance-bar", role: "img", "aria-label": t("chances.title") });
    this.element.append(...this.stretches);
  }

  /** @param {number[]} chances @param {string[]} names @param {boolean} over */
  show(chances, names, over) {
    for (const [seat, chance] of chances.entries()) {
      this.stretches[seat].style.flexGrow = String(100 * chance);
      this.numbers[seat].textContent = percent(chance, over);
    }
    const label = t("chances.now", {
      chances: names.map((name, seat) => namedChance(name, chances[seat], over)),
    });
    set(this.element, { "aria-label": label, title: label });
  }
}
