/** Where pawns stand in the drawing, also when many share a Home or the SORRY! space. */
import { center, distance } from "../maze/geometry.js";

/** @import { Color } from "../art/colors.js" */
/** @import { Maze, Point } from "../maze/geometry.js" */
/** @typedef {Point & {scale: number}} Spot */

/** A colour's three pawns on one square: the large one behind, the small ones in front. @type {Record<string, Spot>} */
const FAMILY = {
  large: { x: 0, y: -14, scale: 0.78 },
  small1: { x: -21, y: 17, scale: 0.6 },
  small2: { x: 21, y: 17, scale: 0.6 },
};
const QUARTERS = [
  [-21, -22],
  [21, 20],
  [21, -22],
  [-21, 20],
];

export class Layout {
  /** Each colour's patch of the SORRY! space. @type {Map<Color, Spot>} */
  #camps = new Map();

  /** @param {Maze} maze @param {Color[]} colors */
  constructor(maze, colors) {
    this.maze = maze;
    /** @type {Map<string, Color[]>} */
    const campers = new Map(maze.sorry.map((square) => [square, []]));
    for (const color of colors) {
      const walls = maze[color].walls.map((slot) => center(slot, maze.size));
      /** An empty square first, then one near the colour's own wall. @param {string} square */
      const cost = (square) =>
        1e4 * (campers.get(square)?.length ?? 0) +
        Math.min(...walls.map((wall) => distance(wall, center(square, maze.size))));
      campers.get([...maze.sorry].sort((a, b) => cost(a) - cost(b))[0])?.push(color);
    }
    for (const [square, sharing] of campers) {
      const { x, y } = center(square, maze.size);
      for (const [index, color] of sharing.entries()) {
        const [dx, dy] = sharing.length > 1 ? QUARTERS[index] : [0, 0];
        this.#camps.set(color, { x: x + dx, y: y + dy, scale: sharing.length > 1 ? 0.56 : 1 });
      }
    }
  }

  /** The squares of a space. @param {Color} color @param {string} space a square, "home" or "sorry" */
  squares(color, space) {
    return space === "sorry" ? this.maze.sorry : [space === "home" ? this.maze[color].home : space];
  }

  /** A pawn alone on a square. @param {string} pawn @param {string} square @returns {Spot} */
  alone(pawn, square) {
    const { x, y } = center(square, this.maze.size);
    return { x, y: y - 3, scale: pawn === "large" ? 0.95 : 0.74 };
  }

  /**
   * @param {Color} color
   * @param {string} pawn
   * @param {Record<string, string>} spaces where each of the colour's pawns is
   * @returns {Spot}
   */
  spot(color, pawn, spaces) {
    const space = spaces[pawn];
    const [square] = this.squares(color, space);
    const company = Object.values(spaces).filter((other) => other === space).length > 1;
    if (space !== "sorry" && !company) return this.alone(pawn, square);
    const camp = (space === "sorry" && this.#camps.get(color)) || {
      ...center(square, this.maze.size),
      scale: 1,
    };
    const { x, y, scale } = FAMILY[pawn];
    const drop = spaces.large === space ? 0 : -14;
    return { x: camp.x + x * camp.scale, y: camp.y + (y + drop) * camp.scale, scale: scale * camp.scale };
  }
}
