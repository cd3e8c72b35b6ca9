/** Marks on the floor that show an action: a pawn's route, a wall's old and new place, the Claw's flight. */
import { fill, s } from "../lib/dom.js";
import { center, isUpright } from "../maze/geometry.js";

/** @import { Details } from "../lib/types.js" */
/** @import { Layout } from "./layout.js" */

/**
 * The outline of a wall in a slot.
 * @param {string} slot
 * @param {number} size
 * @param {string} className
 */
export function slotOutline(slot, size, className, length = 76, thickness = 18) {
  const { x, y } = center(slot, size);
  const [width, height] = isUpright(slot) ? [thickness, length] : [length, thickness];
  return s("rect", { class: className, x: x - width / 2, y: y - height / 2, width, height, rx: 8 });
}

/** @param {string[]} places @param {number} size */
function line(places, size) {
  const points = places.map((place) => center(place, size));
  return [
    s("polyline", { class: "path", points: points.map(({ x, y }) => `${x},${y}`).join(" ") }),
    s("circle", { class: "origin", cx: points[0].x, cy: points[0].y, r: 11 }),
  ];
}

/**
 * @param {Details} action
 * @param {Layout} layout
 * @param {string} className a colour, and "advice" or "pointed" for what has not happened
 */
export function trace(action, layout, className) {
  if (!("to" in action)) return null;
  const { from, to } = action;
  const { size } = layout.maze;
  const group = s("g", { class: `trace ${className}` });
  if (action.kind === "wall")
    return fill(group, slotOutline(from, size, "vacated"), slotOutline(to, size, "placed", 98, 48));
  const advised = className.includes("advice");
  if (action.kind === "dropped" || (action.kind === "claw" && !advised)) return null;
  const squares =
    action.kind === "move" ? action.route : [from, to].map((space) => layout.squares(action.color, space)[0]);
  const { x, y } = center(squares[squares.length - 1], size);
  return fill(group, line(squares, size), advised && s("circle", { class: "goal", cx: x, cy: y, r: 40 }));
}
