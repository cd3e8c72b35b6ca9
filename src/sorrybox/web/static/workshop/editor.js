/** The draft on the bench, with its undo history. Both survive a reload. */
import { stored } from "../lib/storage.js";
import { isDrawable } from "./edits.js";

/** @import { Maze } from "../maze/geometry.js" */
/** @import { Draft } from "../lib/types.js" */

const UNDO_DEPTH = 100;

const saved = stored("workshop", 1, { drafts: /** @type {Draft[]} */ ([]), at: 0 });

/** @param {any} draft @returns {draft is Draft} */
export const isDraft = (draft) =>
  isDrawable(draft?.maze) && Array.isArray(draft.blue_die) && Array.isArray(draft.red_die);

/** Whether two drafts play the same, whatever they are called. @param {Draft} one @param {Draft} other */
export function playsAlike(one, other) {
  /** @param {Draft} draft */
  const spelled = ({
    maze: { size, sorry, white, red, blue, yellow, green },
    blue_die,
    red_die,
    claw_chance,
  }) => JSON.stringify([size, sorry, white, red, blue, yellow, green, blue_die, red_die, claw_chance]);
  return spelled(one) === spelled(other);
}

export class Editor {
  /** @type {Draft[]} */
  #drafts;
  #at = 0;
  /** @type {unknown} */
  #gesture;
  /** @type {(() => void)[]} */
  #watchers = [];

  /** @param {Draft} first what a new visitor starts from */
  constructor(first) {
    const { drafts, at } = saved.get() ?? {};
    const sound = Array.isArray(drafts) && drafts.every(isDraft) && isDraft(drafts[at]);
    [this.#drafts, this.#at] = sound ? [drafts, at] : [[first], 0];
  }

  get draft() {
    return this.#drafts[this.#at];
  }

  get maze() {
    return this.draft.maze;
  }

  /**
   * @param {Partial<Draft>} changes
   * @param {unknown} [gesture] changes in a row with the same gesture are undone together
   */
  change(changes, gesture) {
    const next = { ...this.draft, ...changes };
    if (playsAlike(next, this.draft) && next.maze.name === this.maze.name) return;
    const continued = gesture !== undefined && gesture === this.#gesture;
    this.#drafts = [...this.#drafts.slice(0, this.#at + Number(!continued)), next].slice(-UNDO_DEPTH);
    this.#arrive(this.#drafts.length - 1, gesture);
  }

  /** Changes the layout and keeps the name. @param {Maze} maze @param {unknown} [gesture] */
  rebuild(maze, gesture) {
    this.change({ maze: { ...maze, name: this.maze.name } }, gesture);
  }

  /** @param {number} steps -1 to undo, 1 to redo */
  canTravel(steps) {
    return this.#at + steps in this.#drafts;
  }

  /** @param {number} steps */
  travel(steps) {
    if (this.canTravel(steps)) this.#arrive(this.#at + steps, undefined);
  }

  /** Calls a function now and after every change. @param {() => void} watcher */
  watch(watcher) {
    this.#watchers.push(watcher);
    watcher();
  }

  /** @param {number} at @param {unknown} gesture */
  #arrive(at, gesture) {
    [this.#at, this.#gesture] = [at, gesture];
    saved.set({ drafts: this.#drafts, at });
    for (const watcher of this.#watchers) watcher();
  }
}
