/** What the coach draws in the maze beside a turn's own trails: routes, a worse turn, and which pawn is meant. */
import { s } from "../lib/dom.js";
import { footprints } from "../maze/footprints.js";
import { trace } from "../ubuild/traces.js";

/** @import { Details, Route, UBuildView } from "../lib/types.js" */
/** @import { Layout } from "../ubuild/layout.js" */
/** @typedef {{routes?: Route[], worse?: Details[], piece?: Details | null}} Marks */

/** A no-entry sign. @param {{x: number, y: number}} point */
const deadEnd = ({ x, y }) =>
  s(
    "g",
    { class: "dead-end", transform: `translate(${x + 27} ${y - 27})` },
    s("circle", { r: 19 }),
    s("path", { d: "M-10 0h20" }),
  );

/**
 * Hollow footprints for the way that was, and solid ones for the way that will be.
 * @param {Route} route
 * @param {Layout} layout
 * @param {UBuildView} view
 */
function ways({ color, pawn, before, after, shut_in }, layout, view) {
  const { size } = layout.maze;
  const gone = after.length > 0 || shut_in !== null;
  return [
    footprints(before, size, `${color} ${gone ? "before" : ""}`),
    footprints(after, size, `${color} after`),
    shut_in !== null && deadEnd(layout.spot(color, pawn, { ...view.pawns[color], [pawn]: shut_in })),
  ];
}

/** A ring round the pawn that an action moves. @param {Details} action @param {Layout} layout @param {UBuildView} view */
function ring(action, layout, view) {
  if (action.kind !== "move" && action.kind !== "claw") return null;
  const pawn = action.kind === "move" ? action.pawn : "large";
  const { x, y, scale } = layout.spot(action.color, pawn, view.pawns[action.color]);
  return s("circle", { class: "meant", cx: x, cy: y, r: 50 * scale });
}

/** For `Board.suggest`. @param {Marks} marks */
export const marking =
  ({ routes = [], worse = [], piece }) =>
  (/** @type {Layout} */ layout, /** @type {UBuildView} */ view) =>
    s(
      "g",
      { class: "coach-marks" },
      worse.map((action) => trace(action, layout, "advice worse")),
      routes.flatMap((route) => ways(route, layout, view)),
      piece && ring(piece, layout, view),
    );
