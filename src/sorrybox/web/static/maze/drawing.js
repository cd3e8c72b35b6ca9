/** A maze of any size and shape, built of bricks. It checks nothing, so an editor may draw unfinished ones. */

import { COLORS, emblem } from "../art/colors.js";
import { t } from "../lib/catalogue.js";
import { fill, s } from "../lib/dom.js";
import { block, brick, studs, THICKNESS } from "./bricks.js";
import { allSquares, CELL, center, cover, distance, FILES, fileAndRank, isUpright } from "./geometry.js";

/** @import { Color } from "../art/colors.js" */
/** @import { Maze, Point } from "./geometry.js" */

const RIM = 22;
const RIM_HEIGHT = 10;
export const HOUSE = "M0-37L36-5h-8v38h-56V-5h-8z";

/** @param {Point} point */
const at = ({ x, y }) => `translate(${x} ${y})`;

/** The frame, with the squares' letters and numbers. @param {number} size */
function rim(size) {
  const side = size * CELL;
  const frame = { x: -RIM, y: -RIM, width: side + 2 * RIM, height: side + 2 * RIM, rx: 18 };
  const row = Array.from({ length: size * 5 }, (_, i) => 10 + i * 20);
  const free = row.filter((offset) => offset % CELL !== CELL / 2);
  const dots = [
    ...row.flatMap((offset) => [
      [offset, -RIM / 2],
      [side + RIM / 2, offset],
    ]),
    ...free.flatMap((offset) => [
      [offset, side + RIM / 2],
      [-RIM / 2, offset],
    ]),
  ];
  const labels = [...FILES.slice(0, size)].flatMap((file, i) => [
    s("text", { class: "coordinate", x: (i + 0.5) * CELL, y: side + RIM / 2 - 1 }, file),
    s("text", { class: "coordinate", x: -RIM / 2, y: (i + 0.5) * CELL }, size - i),
  ]);
  const front = s("rect", { ...frame, class: "paint-dark", y: RIM_HEIGHT - RIM });
  return s("g", { class: "rim" }, front, s("rect", { ...frame, class: "paint" }), studs(dots, 10), labels);
}

/** @param {number} size */
function plate(size) {
  const squares = allSquares(size);
  const odd = squares.filter((square) => fileAndRank(square).reduce((file, rank) => file + rank) % 2);
  const dots = squares
    .map((square) => center(square, size))
    .flatMap(({ x, y }) => [-17, 17].flatMap((dx) => [-17, 17].map((dy) => [x + dx, y + dy])));
  return s(
    "g",
    { class: "plate" },
    s("rect", { class: "paint", width: size * CELL, height: size * CELL }),
    s("path", { class: "alternate", d: cover(odd, size) }),
    studs(dots, 16),
    s("rect", { class: "cast-shadow", width: size * CELL, height: 7 }),
  );
}

/** The SORRY! space, with its name in the middle of it or, in a bent shape, on its middlemost square. @param {Maze} maze */
function sorrySpace({ sorry, size }) {
  if (!sorry.length) return null;
  const points = sorry.map((square) => center(square, size));
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [width, height] = [xs, ys].map((values) => Math.max(...values) - Math.min(...values) + CELL);
  const middle = { x: Math.min(...xs) + (width - CELL) / 2, y: Math.min(...ys) + (height - CELL) / 2 };
  const oblong = width * height === sorry.length * CELL * CELL;
  const place = oblong ? middle : points.sort((a, b) => distance(a, middle) - distance(b, middle))[0];
  const word = s(
    "text",
    { class: "sorry-word", ...place, "font-size": oblong && width > CELL ? 40 : 20 },
    t("printed.sorry"),
  );
  return [s("path", { class: "sorry-floor", d: cover(sorry, size) }), word];
}

/** @param {Color} color @param {Point} point @param {boolean} used */
function home(color, point, used) {
  return s(
    "g",
    { class: `home ${color} ${used ? "" : "unused"}`, transform: at(point) },
    s("rect", { class: "paint-light", x: -47, y: -47, width: 94, height: 94, rx: 10 }),
    s("path", { class: "house", d: HOUSE }),
    emblem(color, 30, 0, 8, "paint"),
  );
}

/** Corner pieces wherever two walls meet. @param {string[]} slots @param {number} size */
function posts(slots, size) {
  const ends = [...new Set(slots)].flatMap((slot) => {
    const { x, y } = center(slot, size);
    return [-CELL / 2, CELL / 2].map((end) => (isUpright(slot) ? { x, y: y + end } : { x: x + end, y }));
  });
  const shared = ends.filter(
    (end, i) => ends.slice(0, i).filter((other) => !distance(end, other)).length === 1,
  );
  return shared.map(({ x, y }) => {
    const art = [...block(THICKNESS, THICKNESS), ...studs([[0, 0]], 11)];
    return { y, art: s("g", { class: "post", transform: at({ x, y: y - 4.5 }) }, art) };
  });
}

/**
 * Every wall, back to front. Each has `data-slot`, and a white one that nothing covers the class `loose`.
 * @param {Maze} maze
 * @param {string[]} white
 */
function walls(maze, white) {
  /** @type {{color: Color | "white", slot: string}[]} */
  const all = [
    ...COLORS.flatMap((color) => (maze[color]?.walls ?? []).map((slot) => ({ color, slot }))),
    ...white.map((slot) => ({ color: /** @type {const} */ ("white"), slot })),
  ];
  const slots = all.map(({ slot }) => slot);
  const bricks = all.map(({ color, slot }, index) => {
    const level = slots.indexOf(slot) < index ? "top" : slots.lastIndexOf(slot) > index ? "base" : "single";
    const point = center(slot, maze.size);
    const loose = color === "white" && level !== "base";
    const attributes = {
      class: `wall ${level} ${loose ? "loose" : ""}`,
      "data-slot": slot,
      transform: at(point),
    };
    return { y: point.y, art: s("g", attributes, brick(color, isUpright(slot), level)) };
  });
  return [...posts(slots, maze.size), ...bricks].sort((a, b) => a.y - b.y).map(({ art }) => art);
}

/** An SVG drawing of a maze, with empty layers for what stands on it. */
export class MazeDrawing {
  #floor = s("g");
  /** Above the floor and under the walls: lights, trails, heat. */
  marks = s("g");
  walls = s("g");
  /** Above the walls: pawns. */
  pieces = s("g");
  /** Above everything: whatever is being carried. */
  top = s("g");
  /** Append focusable elements here; the layers above are hidden from screen readers. */
  svg = s(
    "svg",
    { class: "maze" },
    s("g", { "aria-hidden": true }, this.#floor, this.marks, this.walls, this.pieces, this.top),
  );

  /**
   * @param {Maze} maze
   * @param {Color[]} colors the colours in play; the others' Homes are dimmed
   */
  constructor(maze, colors = COLORS) {
    this.maze = maze;
    this.colors = colors;
    this.setMaze(maze);
  }

  /** Redraws the floor and the walls. @param {Maze} maze */
  setMaze(maze) {
    this.maze = maze;
    const side = maze.size * CELL + 2 * RIM;
    this.svg.setAttribute("viewBox", `${-RIM} ${-RIM} ${side} ${side + RIM_HEIGHT}`);
    const homes = COLORS.filter((color) => maze[color]?.home).map((color) =>
      home(color, center(maze[color].home, maze.size), this.colors.includes(color)),
    );
    fill(this.#floor, rim(maze.size), plate(maze.size), sorrySpace(maze), homes);
    this.setWhite(maze.white);
  }

  /** Redraws the walls with the white ones in these slots. @param {string[]} white */
  setWhite(white) {
    fill(this.walls, walls(this.maze, white));
  }

  /**
   * Where a pointer is, in the drawing's units.
   * @param {{clientX: number, clientY: number}} event
   * @returns {Point}
   */
  pointOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM()?.inverse());
    return { x, y };
  }
}

/** A maze as a decorative picture. @param {Maze} maze */
export function mazePicture(maze) {
  const { svg } = new MazeDrawing(maze);
  svg.setAttribute("aria-hidden", "true");
  return svg;
}
