/** The puzzles in their order, and a player's stars for them. */
import { t } from "../lib/catalogue.js";
import { progress } from "../lib/progress.js";

/** @import { ListedPuzzle } from "../lib/types.js" */
/** @typedef {ListedPuzzle & {number: number}} Stop `number` counts from 1 in each grade */

export const GRADES = [1, 2, 3, 4, 5];
export const MOST_STARS = 3;
const DAY_MS = 86_400_000;

/** @param {Stop} stop */
export const starsOf = ({ id }) => Math.min(progress().best("stars", id), MOST_STARS);

/** @param {Stop} stop @param {number} stars */
export const award = ({ id }, stars) => progress().raise("stars", id, stars);

/** @param {Stop} stop */
export const nameOf = ({ grade, number }) => t("puzzle.named", { grade, number });

export class Trail {
  /** @param {ListedPuzzle[]} puzzles */
  constructor(puzzles) {
    /** @type {Stop[]} */
    this.stops = GRADES.flatMap((grade) =>
      puzzles.filter((each) => each.grade === grade).map((each, at) => ({ ...each, number: at + 1 })),
    );
  }

  /** @param {string} id */
  find(id) {
    return this.stops.find((stop) => stop.id === id);
  }

  /** @param {number} grade */
  land(grade) {
    return this.stops.filter((stop) => stop.grade === grade);
  }

  /** The first without a star in a puzzle's land, looking on from it and then from the start. @param {Stop} stop */
  nextAfter({ grade, number }) {
    const unsolved = this.land(grade).filter((stop) => !starsOf(stop));
    return unsolved.find((stop) => stop.number > number) ?? unsolved.at(0);
  }

  /** The same for everyone on a date. The grades take turns, and none comes again until all have. @param {Date} date */
  ofTheDay(date) {
    const day = Date.UTC(date.getFullYear(), date.getMonth(), date.getDate()) / DAY_MS;
    const land = this.land(GRADES[day % GRADES.length]);
    return land[Math.floor(day / GRADES.length) % land.length];
  }
}
