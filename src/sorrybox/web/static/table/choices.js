/** Reading what a player is offered. */

/** @import { Choices, Table } from "../lib/types.js" */

/** @param {Choices} choices */
const drawn = ({ moves, claws, takes }) => [...moves, ...claws, ...takes];

/** @param {Choices | null} choices @param {string} action in notation */
export function isOffered(choices, action) {
  if (!choices) return false;
  const [verb, from, to] = action.split(" ");
  if (verb === "wall") return from !== to && choices.walls.includes(from) && choices.slots.includes(to);
  return choices.others.includes(action) || drawn(choices).some((each) => each.action === action);
}

/** The steps that the player can still use. @param {Table} table */
export const stepsLeft = ({ view }) => ("pips" in view ? view.pips : 0);

/** Whether a pawn has moved in this turn, or may have: a puzzle or a position starts after its roll. @param {Table} table */
export function hasMoved({ events, turn }) {
  const kinds = events.filter((step) => step.turn === turn).map(({ details }) => details.kind);
  return kinds.includes("move") || !kinds.includes("roll");
}

/** The Claw attempts that may set a rival back. @param {Choices} choices */
export const usefulClaws = ({ claws, gifts }) => claws.filter(({ action }) => !gifts?.includes(action));

/** Whether all that is left is to end the turn. @param {Choices | null} choices */
export function mustPass(choices) {
  return choices !== null && `${choices.others}` === "end" && !drawn(choices).length && !choices.walls.length;
}

/** The take that SORRY! leaves no choice about, if that is where the table stands. @param {Choices | null} choices */
export const onlyVictim = (choices) => (choices?.takes.length === 1 ? choices.takes[0].action : null);

/** A wall that leaves a player no move at all may have been a slip, so that turn waits for Done. @param {Table} table */
export const walledSelfIn = (table) => mustPass(table.choices) && table.can_undo && !hasMoved(table);
