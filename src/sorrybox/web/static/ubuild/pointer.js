/** Taps and drags on the maze. Whatever is nearest is meant, so a finger need not be exact. */
import { allSlots, CELL, distance, nearestSlot, squareAt } from "../maze/geometry.js";
import { isSecondTap } from "../table/taps.js";

/** @import { MazeDrawing } from "../maze/drawing.js" */
/** @import { Point } from "../maze/geometry.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Lights } from "./lights.js" */
/** @import { Pawn } from "./pawns.js" */
/** @typedef {{pawn?: Pawn, slot?: string, square?: string}} Target */

const DRAG_AFTER_PX = 9;

/** How far from a wall a tap still means the wall, where it could also mean the square. */
const WALL_REACH = 21;

/** @param {MazeDrawing} drawing @param {Hand} hand @param {Lights} lights */
export function listenForPointer(drawing, hand, lights) {
  const { svg, maze } = drawing;
  const slots = allSlots(maze.size, maze.sorry);
  /** @type {{id: number, x: number, y: number, target: Target, dragging: boolean} | null} */
  let press = null;
  /** @type {PointerEvent | null} */
  let lastTap = null;

  /** Where the piece in hand would be put. @param {Point} point */
  const placeAt = (point) => (hand.wall ? nearestSlot(point, slots, maze.size) : squareAt(point, maze.size));

  /** What a tap would mean. @param {Point} point @returns {Target} */
  function targetAt(point) {
    const square = squareAt(point, maze.size) ?? undefined;
    const lit = hand.optionAt(square ?? null);
    const able = (/** @type {number} */ reach) =>
      hand.pawns.near(point, reach).find((pawn) => hand.options(pawn).length);
    const [under] = hand.pawns.near(point, 4);
    if (under && hand.isSpared(under)) return { pawn: under };
    const touched = able(0);
    if (touched && !(lit && hand.tool === "claw")) return { pawn: touched };
    if (hand.wall) return { slot: nearestSlot(point, slots, maze.size, CELL) ?? hand.wall };
    const nearby = able(22);
    const loose = nearestSlot(point, hand.walls, maze.size, lit || nearby ? WALL_REACH : CELL * 0.45);
    if (loose) return { slot: loose };
    if (lit) return { square };
    // Rivals' pawns cover much of the SORRY! space, and a tap on them there is meant for the space.
    const scenery = hand.pawn && under?.space === "sorry" && under.color !== hand.pawn.color;
    const pawn = nearby ?? (scenery && hand.pawn?.space !== "sorry" ? undefined : under);
    if (pawn) return { pawn };
    const built = [...drawing.walls.querySelectorAll(".wall")].map(
      (wall) => wall.getAttribute("data-slot") ?? "",
    );
    const slot = nearestSlot(point, built, maze.size, hand.tool === "wall" ? CELL / 2 : WALL_REACH - 6);
    return slot ? { slot } : { square };
  }

  /** @param {Target} target */
  function choose({ pawn, slot, square }) {
    if (pawn) hand.pickPawn(pawn);
    else if (slot) hand.chooseSlot(slot);
    else if (square && hand.tool !== "wall") hand.sendTo(square);
  }

  /** Picks up what a drag began on, and says whether that worked. @param {Target} target */
  function lift({ pawn, slot }) {
    if (pawn) hand.pickPawn(pawn);
    else if (slot) hand.pickWall(slot);
    return pawn ? hand.pawn === pawn : Boolean(slot) && hand.wall === slot;
  }

  /** @param {Point} point */
  function drop(point) {
    const place = placeAt(point);
    const { pawn, wall } = hand;
    if (!place) return;
    if (wall && place !== wall) hand.putWall(place);
    else if (pawn && !hand.layout.squares(pawn.color, pawn.space).includes(place)) hand.sendTo(place);
  }

  svg.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button) return;
    const target = targetAt(drawing.pointOf(event));
    press = { id: event.pointerId, x: event.clientX, y: event.clientY, target, dragging: false };
    svg.setPointerCapture(event.pointerId);
  });

  svg.addEventListener("pointermove", (event) => {
    const point = drawing.pointOf(event);
    if (press?.id !== event.pointerId) {
      if (press || !hand.active) return;
      const { pawn, slot, square } = targetAt(point);
      const able = pawn
        ? hand.options(pawn).length
        : slot
          ? hand.wall || hand.walls.includes(slot)
          : hand.optionAt(square ?? null);
      svg.classList.toggle("pointing", Boolean(able));
      return lights.preview(slot ?? square ?? null);
    }
    const { pawn, slot } = press.target;
    const draggable = pawn || (slot && (!hand.wall || hand.walls.includes(slot)));
    if (!press.dragging && draggable && distance(press, event) > DRAG_AFTER_PX) {
      press.dragging = true;
      if (!lift(press.target)) press = null;
    }
    if (press?.dragging) lights.preview(placeAt(point), point);
  });

  svg.addEventListener("pointerup", (event) => {
    if (press?.id !== event.pointerId) return;
    const { target, dragging } = press;
    const doubled = isSecondTap(event, lastTap);
    press = null;
    lastTap = event;
    lights.preview(null);
    if (dragging) drop(drawing.pointOf(event));
    else if (!doubled) choose(target);
  });

  for (const name of ["pointercancel", "pointerleave"]) {
    svg.addEventListener(name, () => {
      press = null;
      lights.preview(null);
    });
  }
}
