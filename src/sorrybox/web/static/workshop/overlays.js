/** What is drawn over a maze: problems, routes, traffic and proposed moves. */
import { COLORS } from "../art/colors.js";
import { s } from "../lib/dom.js";
import { CELL, center, distance, isUpright } from "../maze/geometry.js";

/** @import { Maze } from "../maze/geometry.js" */
/** @import { BalanceReport, DraftProblem, MeterReport } from "../lib/types.js" */

/** A rounded box around a square or a slot. @param {string} place @param {number} size @param {string} className */
export function outline(place, size, className) {
  const { x, y } = center(place, size);
  const slot = isUpright(place) ? [38, 92] : [92, 38];
  const [width, height] = place.includes("-") ? slot : [CELL - 4, CELL - 4];
  return s("rect", { class: className, x: x - width / 2, y: y - height / 2, width, height, rx: 12 });
}

/** Each problem's places, numbered as in the list. @param {DraftProblem[]} problems @param {number} size */
export function problemMarks(problems, size) {
  const places = problems.map(({ squares, slots }) => [...squares, ...slots]);
  return [...new Set(places.flat())].map((place) => {
    const first = places.findIndex((some) => some.includes(place)) + 1;
    const { x, y } = center(place, size);
    const badge = [s("circle", { cx: x, cy: y, r: 18 }), s("text", { x, y }, first)];
    return s("g", { class: "problem", "data-problem": place }, outline(place, size, ""), badge);
  });
}

/** Each colour runs in a lane of its own, so that shared corridors show all of them. @param {MeterReport["routes"]} routes @param {number} size */
export function routeLines(routes, size) {
  const shown = COLORS.filter((color) => routes[color]);
  return shown.map((color, index) => {
    const lane = (index - (shown.length - 1) / 2) * 12;
    const points = (routes[color] ?? []).map((square) => center(square, size));
    // From the edge of Home, whose picture stays clear.
    points[0] = { x: (points[0].x + points[1].x) / 2, y: (points[0].y + points[1].y) / 2 };
    const d = `M${points.map(({ x, y }) => `${x + lane} ${y + lane}`).join("L")}`;
    const end = points[points.length - 1];
    const dot = s("circle", { class: "paint", cx: end.x + lane, cy: end.y + lane, r: 9 });
    return s("g", { class: `route ${color}` }, s("path", { d }), dot);
  });
}

/**
 * A disc on each square, whose area shows how often pawns enter it, split by their colours.
 * @param {MeterReport["traffic"]} traffic
 * @param {Maze} maze
 */
export function trafficDiscs(traffic, maze) {
  const spaces = [...maze.sorry, ...COLORS.map((color) => maze[color].home)];
  const squares = [...new Set(Object.values(traffic).flatMap(Object.keys))].filter(
    (at) => !spaces.includes(at),
  );
  const entries = squares.map((square) => COLORS.map((color) => traffic[color]?.[square] ?? 0));
  const totals = entries.map((counts) => counts.reduce((sum, each) => sum + each));
  const most = Math.max(...totals);
  return squares.map((square, index) => {
    const { x, y } = center(square, maze.size);
    // A stroke as wide as its circle makes a pie, and its dashes the slices.
    const r = 17 * Math.sqrt(totals[index] / most);
    let start = 0;
    const slices = COLORS.map((color, at) => {
      const share = entries[index][at] / totals[index] || 0;
      start += share;
      const dashes = { "stroke-dasharray": `${share} 1`, "stroke-dashoffset": share - start };
      return share > 0 && s("circle", { class: color, r, pathLength: 1, "stroke-width": 2 * r, ...dashes });
    });
    return s("g", { class: "traffic", transform: `translate(${x} ${y})` }, slices);
  });
}

/** An arrow from each moved wall's old slot to its new one. @param {BalanceReport["moves"]} moves @param {number} size */
export function moveArrows(moves, size) {
  return moves.map(({ from, to }) => {
    const [start, end] = [center(from, size), center(to, size)];
    const tip = distance(start, end) - 24;
    const degrees = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
    const d = `M0 0H${tip}m-16 -14l16 14l-16 14`;
    const arrow = s("path", { d, transform: `translate(${start.x} ${start.y}) rotate(${degrees})` });
    return s("g", { class: "proposal" }, outline(from, size, "preview"), outline(to, size, "in-hand"), arrow);
  });
}
