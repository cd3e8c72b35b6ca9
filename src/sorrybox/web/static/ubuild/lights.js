/** What lights up for the piece in hand, and the ghost and route that follow a pointer. */
import { pawnArt } from "../art/pawn.js";
import { fill, s } from "../lib/dom.js";
import { brick } from "../maze/bricks.js";
import { center, cover, isUpright, starPath, translate } from "../maze/geometry.js";
import { pose } from "./pawns.js";
import { slotOutline, trace } from "./traces.js";

/** @import { Claw, Move } from "../lib/types.js" */
/** @import { MazeDrawing } from "../maze/drawing.js" */
/** @import { Point } from "../maze/geometry.js" */
/** @import { Hand } from "./hand.js" */

const SUNBURST = starPath(10, 39, 27);

export class Lights {
  #floor = s("g");
  #route = s("g");
  #costs = s("g");
  #ghost = s("g", { class: "ghost" });

  /** @param {MazeDrawing} drawing @param {Hand} hand */
  constructor(drawing, hand) {
    this.drawing = drawing;
    this.hand = hand;
    drawing.marks.append(this.#floor, this.#route);
    drawing.top.append(this.#costs, this.#ghost);
  }

  /** Whether an option is shown without a light, as it only helps a rival. @param {Move | Claw} option */
  #isGift({ action }) {
    return this.hand.choices.gifts?.includes(action);
  }

  /** @param {string[]} squares @param {string} className */
  #glow(squares, className) {
    const { size } = this.drawing.maze;
    if (squares.length > 1) return s("path", { class: `${className} wide`, d: cover(squares, size) });
    const { x, y } = center(squares[0], size);
    return s("rect", { class: className, x: x - 41, y: y - 41, width: 82, height: 82, rx: 16 });
  }

  /** The steps that a move costs, or an arrow where the Claw may go. @param {Move | Claw} option */
  #cost(option) {
    const { to, action } = option;
    const points = this.hand.squaresOf(option).map((square) => center(square, this.drawing.maze.size));
    const free = points.find((point) => !this.hand.pawns.near(point, 10).length);
    // A tag is shown by the door that leads to it.
    const entered =
      option.kind === "move" &&
      option.tags &&
      center(option.route[option.route.length - 1], this.drawing.maze.size);
    const [point, crowded] = [free ?? (entered || points[0]), !free];
    const place = crowded
      ? `translate(${point.x + 24} ${point.y - 26}) scale(.75)`
      : `translate(${point.x} ${point.y})`;
    const sign =
      option.kind === "move" ? s("text", {}, option.cost) : s("path", { d: "M0-11v21M-9 2l9 9 9-9" });
    // A child who can't read the numbers can still head for the sunburst.
    const prize = option.kind === "move" && (option.tags || (to === "home" && option.pawn !== "large"));
    const disc = prize ? s("path", { class: "prize", d: SUNBURST }) : s("circle", { r: 23 });
    const look = this.#isGift(option) ? "cost gift" : "cost";
    return s("g", { class: look, transform: place, "data-action": action }, disc, sign);
  }

  draw() {
    const { hand, drawing } = this;
    const { size } = drawing.maze;
    const options = hand.options();
    const { gaps } = hand;
    const walls = [...drawing.walls.querySelectorAll(".wall")];
    const taken = walls.map((wall) => wall.getAttribute("data-slot"));
    const lit = hand.wall ? [hand.wall] : hand.tool === "wall" ? hand.walls : [];
    fill(
      this.#floor,
      options.map((option) => !this.#isGift(option) && this.#glow(hand.squaresOf(option), "glow")),
      hand.pawn &&
        hand.pawn.space !== "sorry" &&
        this.#glow(hand.layout.squares(hand.pawn.color, hand.pawn.space), "glow chosen"),
      lit.map((slot) => slotOutline(slot, size, "halo", 104, 50)),
      gaps.filter((slot) => !taken.includes(slot)).map((slot) => slotOutline(slot, size, "gap", 60, 14)),
    );
    const stacks = gaps
      .filter((slot) => taken.includes(slot))
      .map((slot) => slotOutline(slot, size, "gap on-wall", 16, 16));
    fill(
      this.#costs,
      options.map((option) => this.#cost(option)),
      stacks,
    );
    for (const wall of walls) wall.classList.toggle("held", wall.matches(`.loose[data-slot="${hand.wall}"]`));
    const candidates = hand.candidates();
    for (const pawn of hand.pawns.all) {
      pawn.element.classList.toggle("held", pawn === hand.pawn);
      pawn.element.classList.toggle("able", candidates.includes(pawn));
    }
    this.preview(null);
  }

  /**
   * Shows what choosing a place would do.
   * @param {string | null} place a square or a slot
   * @param {Point} [carried] where the piece in hand is being dragged
   */
  preview(place, carried) {
    const { hand } = this;
    const option = hand.optionAt(place);
    const fits = place && hand.gaps.includes(place);
    fill(this.#route, option && trace(option, hand.layout, "pointed"));
    fill(this.#ghost);
    if (fits || (hand.wall && carried)) {
      this.#ghost.append(brick("white", isUpright(place ?? hand.wall ?? "")));
      this.#ghost.style.transform = translate(
        fits ? center(place, this.drawing.maze.size) : (carried ?? { x: 0, y: 0 }),
      );
    } else if (hand.pawn && carried) {
      this.#ghost.append(pawnArt(hand.pawn.color, hand.pawn.name === "large"));
      this.#ghost.style.transform = pose({ ...carried, scale: 1 }, 16);
    }
  }
}
