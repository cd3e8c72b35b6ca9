/** Shows a table's steps one after another, however fast they arrive. */
import { PACES, setPace, skipAhead } from "../lib/motion.js";

/** @import { Step, Table, View } from "../lib/types.js" */
/** @import { Stage } from "./stage.js" */

/** With more steps than this waiting, they are shown at double speed. */
const DOUBLE_ABOVE = 10;
/** How many times faster a turn is shown once it is hurried. */
const HURRIED = 5;

export class Playback {
  /** Whether the stage is still behind the table. */
  busy = false;
  #version = -1;
  #steps = 0;
  /** The step that is being shown. @type {Step | undefined} */
  #playing;
  #hurriedTurn = -1;

  /**
   * @param {Stage} stage
   * @param {() => Table} latest
   * @param {{stepping: () => void, settled: () => void}} listeners for each step's start, and for when the stage
   *   shows the latest table
   * @param {AbortSignal} signal
   */
  constructor(stage, latest, listeners, signal) {
    this.stage = stage;
    this.latest = latest;
    this.listeners = listeners;
    this.signal = signal;
  }

  /** The steps not yet shown; none if some are missing, as after a long time offline. @returns {Step[]} */
  #waiting() {
    // A Claw attempt and its outcome may share a version.
    const steps = this.latest().events.filter(
      ({ version, index }) => version > this.#version || (version === this.#version && index >= this.#steps),
    );
    return this.#version >= 0 && steps[0]?.index === this.#steps ? steps : [];
  }

  /** Puts the stage back to before one of the table's recent steps. @param {Step} step @param {View} view */
  rewind({ version, index }, view) {
    this.stage.draw(
      view,
      this.latest().events.filter((earlier) => earlier.index < index),
    );
    [this.#version, this.#steps] = [version, index];
  }

  /** The turn on the stage, if a bot plays it. */
  get botsTurn() {
    const { seats, player, turn } = this.latest();
    const seat = this.#playing?.details.seat ?? player;
    return seat !== null && seats[seat].bot ? (this.#playing?.turn ?? turn) : null;
  }

  /** Rushes through the rest of a bot's turn. Says whether that is news. */
  hurry() {
    const turn = this.botsTurn;
    if (turn === null || turn === this.#hurriedTurn) return false;
    this.#hurriedTurn = turn;
    this.#pace(turn);
    skipAhead();
    return true;
  }

  /** @param {number} turn */
  #pace(turn) {
    const faster = turn === this.#hurriedTurn ? HURRIED : this.#waiting().length > DOUBLE_ABOVE ? 2 : 1;
    setPace(PACES[this.latest().settings.speed] / faster);
  }

  /** Brings the stage up to the latest table. */
  async catchUp() {
    if (this.busy) return;
    this.busy = true;
    try {
      for (let steps = this.#waiting(); steps.length && !this.signal.aborted; steps = this.#waiting()) {
        const [step] = steps;
        this.#playing = step;
        this.#pace(step.turn);
        this.listeners.stepping();
        await this.stage.play(this.latest().events.filter(({ index }) => index <= step.index));
        [this.#version, this.#steps] = [step.version, step.index + 1];
      }
    } finally {
      this.busy = false;
      this.#playing = undefined;
    }
    if (this.signal.aborted) return;
    const table = this.latest();
    setPace(PACES[table.settings.speed]);
    if (table.version !== this.#version || table.steps !== this.#steps)
      this.stage.draw(table.view, table.events);
    [this.#version, this.#steps] = [table.version, table.steps];
    this.listeners.settled();
  }
}
