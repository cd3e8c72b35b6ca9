/** Shows a table's steps one after another, however fast they arrive. */
import { PACES, setPace } from "../lib/motion.js";

/** @import { Step, Table, View } from "../lib/types.js" */
/** @import { Stage } from "./stage.js" */

/** With more steps than this waiting, they are shown at double speed. */
const HURRY_ABOVE = 10;

export class Playback {
  /** Whether the stage is still behind the table. */
  busy = false;
  #version = -1;
  #steps = 0;

  /**
   * @param {Stage} stage
   * @param {() => Table} latest
   * @param {() => void} settled called when the stage shows the latest table
   * @param {AbortSignal} signal
   */
  constructor(stage, latest, settled, signal) {
    this.stage = stage;
    this.latest = latest;
    this.settled = settled;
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

  /** Brings the stage up to the latest table. */
  async catchUp() {
    if (this.busy) return;
    this.busy = true;
    try {
      for (let steps = this.#waiting(); steps.length && !this.signal.aborted; steps = this.#waiting()) {
        const { events, settings } = this.latest();
        const [step] = steps;
        setPace(PACES[settings.speed] / (steps.length > HURRY_ABOVE ? 2 : 1));
        await this.stage.play(events.filter(({ index }) => index <= step.index));
        [this.#version, this.#steps] = [step.version, step.index + 1];
      }
    } finally {
      this.busy = false;
    }
    if (this.signal.aborted) return;
    const table = this.latest();
    setPace(PACES[table.settings.speed]);
    if (table.version !== this.#version || table.steps !== this.#steps)
      this.stage.draw(table.view, table.events);
    [this.#version, this.#steps] = [table.version, table.steps];
    this.settled();
  }
}
