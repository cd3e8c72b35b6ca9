/** The draft on the bench, with its undo history. Both survive a reload. */
import { moveToBench, openBench, saveBench } from "./benches.js";
import { isSame } from "./drafts.js";

/** @import { Maze } from "../maze/geometry.js" */
/** @import { Draft } from "../lib/types.js" */
/** @import { Bench } from "./benches.js" */

const UNDO_DEPTH = 100;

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
    ({ drafts: this.#drafts, at: this.#at } = openBench() ?? { drafts: [first], at: 0 });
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
    if (isSame(next, this.draft)) return;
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

  /** Takes up another bench with its history, unless this one would be lost. @param {[string, Bench]} entry */
  resume(entry) {
    if (!moveToBench(entry)) return false;
    this.#drafts = entry[1].drafts;
    this.#arrive(entry[1].at, undefined);
    return true;
  }

  /** Calls a function now and after every change. @param {() => void} watcher */
  watch(watcher) {
    this.#watchers.push(watcher);
    watcher();
  }

  /** @param {number} at @param {unknown} gesture */
  #arrive(at, gesture) {
    [this.#at, this.#gesture] = [at, gesture];
    saveBench({ drafts: this.#drafts, at });
    for (const watcher of this.#watchers) watcher();
  }
}
