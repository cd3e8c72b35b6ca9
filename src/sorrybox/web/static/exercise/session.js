/** An exercise in a table's place. The service stores nothing of it, so the actions so far are kept here. */
import { newId } from "../lib/storage.js";
import { call } from "../lib/transport.js";
import { lastSpeed } from "../setup/plan.js";
import { Session } from "../table/session.js";

/** @import { ExerciseNow } from "../lib/types.js" */

export class ExerciseSession extends Session {
  /** Null while the attempt goes on. @type {ExerciseNow["outcome"]} */
  outcome = null;
  /** Whether what the table holds is the answer, and not an attempt. */
  answerShown = false;
  /** @type {string[]} */
  #actions = [];
  /** The number of the latest request for a position. An earlier one's answer is dropped. */
  #asked = 0;

  /** @param {string} exercise its id, such as "lesson/tag" @param {AbortSignal} signal */
  constructor(exercise, signal) {
    super(newId(), signal, false);
    this.exercise = exercise;
  }

  /** @override */
  fetchTable() {
    return this.answerShown ? this.#fetchAnswer() : this.#goTo(this.#actions);
  }

  /** @override @type {Session["call"]} */
  call(name, request) {
    const { exercise } = this;
    const actions = this.#actions;
    const { action } = /** @type {{action: string}} */ (/** @type {unknown} */ (request));
    const how = { signal: this.signal, names: this.names };
    /** @type {Record<string, () => Promise<any>>} */
    const calls = {
      act: () => this.#goTo([...actions, action]),
      undo: () => this.#goTo(actions.slice(0, -1)),
      why: () => call("exercise_why", { exercise, actions, action }, how),
      cues: () => call("exercise_cues", { exercise, actions }, how),
    };
    return calls[name]();
  }

  /** Goes back to the first position. */
  restart() {
    return this.#goTo([], true);
  }

  /** Plays a right answer, from the first position. */
  async showAnswer() {
    await this.restart();
    await this.#fetchAnswer();
  }

  async #fetchAnswer() {
    const asked = ++this.#asked;
    const now = await call("exercise_answer", { exercise: this.exercise }, { signal: this.signal });
    if (asked !== this.#asked) return;
    this.answerShown = true;
    this.#take(now, false);
  }

  /** @param {string[]} actions @param {boolean} afresh whether the steps shown so far no longer count */
  async #goTo(actions, afresh = false) {
    const asked = ++this.#asked;
    const how = { signal: this.signal, names: this.table.id ? this.names : [] };
    const now = await call("exercise", { exercise: this.exercise, actions }, how);
    if (asked !== this.#asked) return;
    [this.#actions, this.answerShown] = [actions, false];
    this.#take(now, afresh);
  }

  /** Each change gets the next version, as at a table. @param {ExerciseNow} now @param {boolean} afresh */
  #take({ table, outcome, guided }, afresh) {
    const version = (this.table.version ?? 0) + 1;
    const held = afresh ? [] : (this.table.events ?? []);
    const events = table.events.map((event, index) => held[index] ?? { ...event, version });
    const settings = { ...table.settings, speed: lastSpeed.get() };
    this.table = { ...table, id: this.id, version, events, settings };
    [this.outcome, this.guided, this.online] = [outcome, guided, true];
    this.dispatchEvent(new Event("change"));
  }
}
