/** The puzzles in their order, and a player's stars for them. */
import { t } from "../lib/catalogue.js";
import { progress } from "../lib/progress.js";

/** @import { ListedPuzzle } from "../lib/types.js" */
/** @typedef {ListedPuzzle & {number: number}} Stop `number` counts from 1 in each grade */

export const GRADES = [1, 2, 3, 4, 5];
export const MOST_STARS = 3;
/** The stars that are left after each kind of help. A failure counts as the nudge, which follows it. */
const STARS_AFTER = { shown: 1, nudged: 2 };
const DAY_MS = 86_400_000;

/** The number of the day, by the device's calendar. */
function today() {
  const now = new Date();
  return Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) / DAY_MS;
}

/** @param {Stop} stop */
export const starsOf = ({ id }) => Math.min(progress().best("stars", id), MOST_STARS);

/** @param {Stop} stop @param {number} stars */
export const award = ({ id }, stars) => progress().raise("stars", id, stars);

/** Help counts for the rest of the day. Returns the stars left. @param {Stop} stop @param {keyof typeof STARS_AFTER} help */
export function noteHelp({ id }, help) {
  progress().raise(help, id, today());
  return STARS_AFTER[help];
}

/** The stars that today's help has left. @param {Stop} stop */
export const starsLeft = ({ id }) =>
  Object.entries(STARS_AFTER).find(([help]) => progress().best(help, id) === today())?.[1] ?? MOST_STARS;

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

  /** The same for everyone on a date. The grades take turns, and none comes again until all have. */
  ofTheDay() {
    const day = today();
    const land = this.land(GRADES[day % GRADES.length]);
    return land[Math.floor(day / GRADES.length) % land.length];
  }
}
