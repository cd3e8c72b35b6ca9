/** A picture of the position that the head starts make. */
import { pawnArt } from "../art/pawn.js";
import { s, set } from "../lib/dom.js";
import { MazeDrawing } from "../maze/drawing.js";
import { Layout } from "../ubuild/layout.js";

/** @import { Color, MazeData, UBuildView } from "../lib/types.js" */

/** @param {MazeData} maze @param {UBuildView} view */
export function startPicture(maze, { pawns }) {
  const colors = /** @type {Color[]} */ (Object.keys(pawns));
  const [{ svg, pieces }, layout] = [new MazeDrawing(maze, colors), new Layout(maze, colors)];
  for (const color of colors) {
    for (const pawn of Object.keys(pawns[color])) {
      const { x, y, scale } = layout.spot(color, pawn, pawns[color]);
      const transform = `translate(${x} ${y}) scale(${scale})`;
      pieces.append(s("g", { transform }, pawnArt(color, pawn === "large")));
    }
  }
  return set(svg, { "aria-hidden": true });
}
