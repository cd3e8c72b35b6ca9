/** Where squares and slots lie in a drawing. The top left of the top-left square is (0, 0). */

/** @typedef {{x: number, y: number}} Point */
/** @typedef {import("../lib/types.js").MazeData} Maze */

/** A square's side. */
export const CELL = 100;
export const FILES = "abcdefgh";

/** @param {number} file @param {number} rank both from 0 */
export const squareName = (file, rank) => `${FILES[file]}${rank + 1}`;

/** @param {string} square @returns {[number, number]} file and rank, from 0 */
export const fileAndRank = (square) => [FILES.indexOf(square[0]), Number(square[1]) - 1];

/** The slot between two neighbouring squares. @param {string} a @param {string} b */
export const slotName = (a, b) => (a < b ? `${a}-${b}` : `${b}-${a}`);

/** Whether a slot lies between a left and a right square. @param {string} slot */
export const isUpright = (slot) => slot[0] !== slot[3];

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {Point} point as a CSS transform */
export const translate = ({ x, y }) => `translate(${x}px, ${y}px)`;

/**
 * The centre of a square or of a slot.
 * @param {string} place such as "b2" or "b2-c2"
 * @param {number} size
 * @returns {Point}
 */
export function center(place, size) {
  const [a, b = a] = place.split("-").map(fileAndRank);
  return { x: ((a[0] + b[0] + 1) / 2) * CELL, y: (size - (a[1] + b[1] + 1) / 2) * CELL };
}

/** Every square, in reading order. @param {number} size */
export function allSquares(size) {
  return Array.from({ length: size * size }, (_, i) => squareName(i % size, size - 1 - Math.floor(i / size)));
}

/**
 * Every slot, leaving out the edges inside the SORRY! space.
 * @param {number} size
 * @param {string[]} sorry
 */
export function allSlots(size, sorry = []) {
  return allSquares(size).flatMap((square) => {
    const [file, rank] = fileAndRank(square);
    const right = file + 1 < size ? [squareName(file + 1, rank)] : [];
    const above = rank + 1 < size ? [squareName(file, rank + 1)] : [];
    return [...above, ...right]
      .filter((other) => !(sorry.includes(square) && sorry.includes(other)))
      .map((other) => slotName(square, other));
  });
}

/**
 * The square under a point, or null off the board.
 * @param {Point} point
 * @param {number} size
 */
export function squareAt({ x, y }, size) {
  const [file, rank] = [Math.floor(x / CELL), size - 1 - Math.floor(y / CELL)];
  return Math.min(file, rank) >= 0 && Math.max(file, rank) < size ? squareName(file, rank) : null;
}

/**
 * The slot nearest to a point, if its wall would be within `reach`. A finger need not hit the thin brick itself.
 * @param {Point} point
 * @param {string[]} slots
 * @param {number} size
 */
export function nearestSlot(point, slots, size, reach = CELL / 2) {
  const gaps = slots.map((slot) => {
    const { x, y } = center(slot, size);
    const [dx, dy] = [Math.abs(point.x - x), Math.abs(point.y - y)];
    const [across, along] = isUpright(slot) ? [dx, dy] : [dy, dx];
    return Math.hypot(across, Math.max(0, along - CELL * 0.3));
  });
  const least = Math.min(...gaps);
  return least <= reach ? slots[gaps.indexOf(least)] : null;
}

/**
 * A star's outline around the origin, with one point upwards.
 * @param {number} points
 * @param {number} outer
 * @param {number} inner
 */
export function starPath(points, outer, inner) {
  const corners = Array.from({ length: 2 * points }, (_, i) => {
    const [radius, angle] = [i % 2 ? inner : outer, (i * Math.PI) / points];
    return `${radius * Math.sin(angle)} ${-radius * Math.cos(angle)}`;
  });
  return `M${corners.join("L")}z`;
}

/**
 * A path that covers some squares.
 * @param {string[]} squares
 * @param {number} size
 */
export function cover(squares, size) {
  const corners = squares.map((square) => center(square, size));
  return corners.map(({ x, y }) => `M${x - CELL / 2} ${y - CELL / 2}h${CELL}v${CELL}h${-CELL}z`).join("");
}
