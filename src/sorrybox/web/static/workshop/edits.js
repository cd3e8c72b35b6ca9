/** What each tool does to a maze. Nothing here judges the result: the server does. */
import { COLORS } from "../art/colors.js";
import { allSlots, allSquares, fileAndRank, slotName, squareName } from "../maze/geometry.js";

/** @import { Color } from "../art/colors.js" */
/** @import { Maze } from "../maze/geometry.js" */

/** @typedef {Color | "white" | "barricade" | "erase"} WallTool */
/** @typedef {{color: Color | null, white: number}} Stack what stands in a slot */

/** A square or a slot after a quarter turn clockwise. @param {string} place @param {number} size */
function turned(place, size) {
  const [one, other] = place
    .split("-")
    .map(fileAndRank)
    .map(([file, rank]) => squareName(rank, size - 1 - file));
  return other ? slotName(one, other) : one;
}

/**
 * A place and, with `repeat`, the same place for each next colour.
 * @param {string} place
 * @param {number} size
 * @param {boolean} repeat
 */
export function copiesOf(place, size, repeat) {
  const places = [place];
  while (repeat && places.length < COLORS.length) places.push(turned(places[places.length - 1], size));
  return places;
}

/** @param {Color} color @param {number} steps */
const colorAfter = (color, steps) => COLORS[(COLORS.indexOf(color) + steps) % COLORS.length];

/** @param {Maze} maze @param {string} slot @returns {Stack} */
export function stackAt(maze, slot) {
  const color = COLORS.find((color) => maze[color].walls.includes(slot)) ?? null;
  return { color, white: maze.white.filter((each) => each === slot).length };
}

/** @param {Maze} maze @param {string} slot */
export const isBuilt = (maze, slot) => Object.values(stackAt(maze, slot)).some(Boolean);

/** Whether a slot already holds what a tool builds. @param {Stack} stack @param {WallTool} tool */
export function holds({ color, white }, tool) {
  if (tool === "barricade") return white + Number(color !== null) > 1;
  return tool === "white" ? !color && white === 1 : color === tool && !white;
}

/** @param {Stack} stack @param {WallTool} tool @param {boolean} removing @returns {Stack} */
function restacked(stack, tool, removing) {
  if (removing) return holds(stack, tool) ? restackedLower(stack) : stack;
  if (tool === "barricade") return { color: stack.color, white: stack.color ? 1 : 2 };
  if (tool === "erase") return { color: null, white: 0 };
  return tool === "white" ? { color: null, white: 1 } : { color: tool, white: 0 };
}

/** Without its top wall. @param {Stack} stack @returns {Stack} */
const restackedLower = ({ color, white }) => (white ? { color, white: white - 1 } : { color: null, white });

/** @param {Maze} maze changed in place @param {string} slot @param {Stack} stack */
function build(maze, slot, stack) {
  /** @param {string[]} slots @param {number} walls */
  const refilled = (slots, walls) =>
    [...slots.filter((each) => each !== slot), ...Array(walls).fill(slot)].sort();
  maze.white = refilled(maze.white, stack.white);
  for (const color of COLORS) maze[color].walls = refilled(maze[color].walls, Number(color === stack.color));
}

/**
 * @param {Maze} maze
 * @param {string} slot
 * @param {WallTool} tool
 * @param {{removing: boolean, repeat: boolean}} how
 */
export function withWall(maze, slot, tool, { removing, repeat }) {
  const [next, slots] = [structuredClone(maze), allSlots(maze.size, maze.sorry)];
  const before = stackAt(maze, slot);
  const { color, white } = restacked(before, tool, removing);
  for (const [steps, copy] of copiesOf(slot, maze.size, repeat).entries()) {
    // In a lopsided maze, copies of a white wall go around the coloured ones.
    const spared = !before.color && !color && stackAt(maze, copy).color;
    if (!spared && (slots.includes(copy) || !(color || white)))
      build(next, copy, { color: color && colorAfter(color, steps), white });
  }
  return next;
}

/**
 * Walls that end up inside the SORRY! space are cleared away.
 * @param {Maze} maze
 * @param {string} square
 * @param {{removing: boolean, repeat: boolean}} how
 */
export function withSorry(maze, square, { removing, repeat }) {
  const [next, squares] = [structuredClone(maze), copiesOf(square, maze.size, repeat)];
  const others = maze.sorry.filter((each) => !squares.includes(each));
  next.sorry = [...new Set(removing ? others : [...others, ...squares])].sort();
  const slots = allSlots(maze.size, next.sorry);
  for (const slot of allSlots(maze.size))
    if (!slots.includes(slot)) build(next, slot, { color: null, white: 0 });
  return next;
}

/** @param {Maze} maze @param {string} square @param {Color} color @param {boolean} repeat */
export function withHome(maze, square, color, repeat) {
  const next = structuredClone(maze);
  for (const [steps, copy] of copiesOf(square, maze.size, repeat).entries())
    next[colorAfter(color, steps)].home = copy;
  return next;
}

/** Homes in the corners and the SORRY! space in the middle, with the walls that go with them. @param {number} size */
export function bareMaze(size) {
  const corner = () => ({ home: "a1", walls: [] });
  const corners = { red: corner(), blue: corner(), yellow: corner(), green: corner() };
  /** @type {Maze} */
  let maze = { name: "", size, sorry: [], white: [], ...corners };
  const how = { removing: false, repeat: true };
  // Red's gates are on the far side of the middle, or on the near side where other Homes would be in the way.
  const [middle, outward] = size > 4 ? [Math.floor(size / 2), 1] : [1, -1];
  const centre = squareName(middle, middle);
  const gates = [squareName(middle + outward, middle), squareName(middle, middle + outward)];
  maze = withSorry(withHome(maze, "a1", "red", true), centre, how);
  for (const slot of ["a1-b1", ...gates.map((square) => slotName(centre, square))])
    maze = withWall(maze, slot, "red", how);
  return maze;
}

/** Whether data from a link or from storage can be drawn. @param {any} maze @returns {maze is Maze} */
export function isDrawable(maze) {
  if (!Number.isInteger(maze?.size) || maze.size < 1 || maze.size > 8) return false;
  /** @param {unknown} list @param {string[]} known */
  const among = (list, known) => Array.isArray(list) && list.every((each) => known.includes(each));
  const [squares, slots] = [allSquares(maze.size), allSlots(maze.size)];
  return (
    among(maze.sorry, squares) &&
    among(maze.white, slots) &&
    COLORS.every((color) => squares.includes(maze[color]?.home) && among(maze[color].walls, slots))
  );
}
