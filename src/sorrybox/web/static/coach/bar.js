/** The win-chance bar: one stretch a seat, with its colour's shape and its chance. */
import { emblem } from "../art/colors.js";
import { h, picture, set } from "../lib/dom.js";
import { percent } from "./numbers.js";

/** @import { Color } from "../art/colors.js" */

export class ChanceBar {
  /** @param {{name: string, color: Color}[]} seats */
  constructor(seats) {
    this.seats = seats;
    this.numbers = seats.map(() => h("span"));
    this.stretches = seats.map(({ color }, seat) =>
      h("div", { class: color }, picture("-11 -11 22 22", "shape", emblem(color, 20)), this.numbers[seat]),
    );
    this.element = h("div", { class: "chance-bar", role: "img", "aria-label": "Chances of winning" });
    this.element.append(...this.stretches);
  }

  /** @param {number[]} chances */
  show(chances) {
    for (const [seat, chance] of chances.entries()) {
      this.stretches[seat].style.flexGrow = String(100 * chance);
      this.numbers[seat].textContent = percent(chance);
    }
    const told = this.seats.map(({ name }, seat) => `${name} ${percent(chances[seat])}`);
    const label = `Chances of winning: ${told.join(", ")}`;
    set(this.element, { "aria-label": label, title: label });
  }
}
