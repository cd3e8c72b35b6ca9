/** The way, drawn on the maze: footprints, glowing doors, the goal and a star on the best space. */
import { fill, s, set } from "../lib/dom.js";
import { footprints } from "../maze/footprints.js";
import { center, cover, slotName, starPath } from "../maze/geometry.js";
import { slotOutline } from "../ubuild/traces.js";

/** @import { Cues, Trail } from "../lib/types.js" */
/** @import { Point } from "../maze/geometry.js" */
/** @import UBuildBoard from "../ubuild/board.js" */
/** @import { Gesture } from "../table/guide.js" */

const STAR = starPath(5, 50, 29);
const RAYS = starPath(14, 66, 42);

/** @param {Trail} trail */
const pawnOf = ({ color, pawn }) => `${color} ${pawn}`;

export class MazeCues {
  #floor = s("g", { class: "way" });
  #star = s("path", { class: "star", d: STAR });
  /** What the floor shows. @type {Trail | undefined} */
  #trail;

  /** @param {UBuildBoard} board */
  constructor(board) {
    this.board = board;
    board.drawing.marks.append(this.#floor);
  }

  /**
   * The action to lead to. What the player has picked up comes first, unless there is still the change of pawn to show.
   * @param {Cues} cues
   * @param {(gesture: Gesture) => boolean} isNew
   */
  intent({ next, trails, wall }, isNew) {
    const { hand } = this.board;
    if (wall && hand.tool === "wall") return wall;
    if (!next.startsWith("move")) return next;
    const moving = trails.filter(({ best }) => best);
    const other = isNew("pawn") && moving.find((trail) => pawnOf(trail) !== hand.pawn?.id);
    return (other || moving.find((trail) => pawnOf(trail) === hand.pawn?.id))?.best ?? next;
  }

  /** Draws the way to an action, or with no trails takes it away. @param {Trail[]} trails @param {string} action */
  draw(trails, action) {
    const { element, hand } = this.board;
    const trail =
      trails.find(({ best }) => best === action) ??
      trails.find(({ wall }) => wall && action.startsWith("wall")) ??
      trails.find((trail) => pawnOf(trail) === hand.pawn?.id) ??
      trails[0];
    element.classList.toggle("guided", trails.length > 0);
    if (trail !== this.#trail) fill(this.#floor, trail && this.#way(trail));
    this.#trail = trail;
    const cost = element.querySelector(`[data-action="${action}"]`);
    if (!cost) this.#star.remove();
    else if (this.#star.parentNode !== cost) cost.firstChild?.after(this.#star);
  }

  /** @param {Trail} trail */
  #way({ color, squares, wall }) {
    const { maze } = this.board.drawing;
    const slots = squares.slice(1).map((square, index) => slotName(squares[index], square));
    const open = wall ? slots.lastIndexOf(wall) + 1 : squares.length;
    const end = squares[squares.length - 1];
    const goal = maze.sorry.includes(end) ? maze.sorry : end === maze[color].home && [end];
    const doors = slots.filter((slot) => maze[color].walls.includes(slot));
    const at = (/** @type {string} */ slot) => `translate(${Object.values(center(slot, maze.size))})`;
    return [
      goal && s("path", { class: "goal", d: cover(goal, maze.size) }),
      ...doors.flatMap((slot) => [
        s("path", { class: "door outer", d: RAYS, transform: at(slot) }),
        set(slotOutline(slot, maze.size, "door", 96, 52), { rx: 24 }),
      ]),
      wall && slotOutline(wall, maze.size, "in-the-way", 100, 50),
      footprints(squares.slice(0, open), maze.size, color),
      footprints(squares.slice(open - 1), maze.size, `${color} beyond`),
    ];
  }

  /**
   * The next tap on the maze towards an action. A wall of the player's own choosing is left to her.
   * @param {string} action
   * @returns {{gesture: Gesture, box: DOMRect} | null}
   */
  nextTap(action) {
    const { hand, pawns, drawing, element } = this.board;
    const [verb, first, second] = action.split(" ");
    if (hand.wall && (verb !== "wall" || hand.wall !== first)) return null;
    if (verb === "wall")
      return {
        gesture: "wall",
        box: this.#around(center(hand.wall ? second : first, drawing.maze.size), 40),
      };
    const cost = element.querySelector(`[data-action="${action}"]`);
    const gesture = verb === "claw" ? "claw" : cost ? "move" : "pawn";
    if (cost instanceof SVGGraphicsElement) return { gesture, box: this.#around({ x: 0, y: 0 }, 52, cost) };
    const pawn = pawns.all.find(({ id }) => id === `${first} ${verb === "claw" ? "large" : second}`);
    return pawn ? { gesture, box: this.#around(pawn.spot, 52 * pawn.spot.scale) } : null;
  }

  /** A square of the screen around a point of the drawing. @param {Point} point @param {number} radius */
  #around({ x, y }, radius, /** @type {SVGGraphicsElement} */ within = this.board.element) {
    const matrix = within.getScreenCTM();
    const middle = new DOMPoint(x, y).matrixTransform(matrix ?? undefined);
    const reach = radius * (matrix?.a ?? 1);
    return new DOMRect(middle.x - reach, middle.y - reach, 2 * reach, 2 * reach);
  }
}
