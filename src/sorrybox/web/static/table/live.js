/** A game in progress: what this device may do now, and doing it. */

import { extend } from "../extensions.js";
import { t } from "../lib/catalogue.js";
import { fill } from "../lib/dom.js";
import { GAMES } from "../lib/games.js";
import { toastError } from "../lib/messages.js";
import { setTitle } from "../lib/router.js";
import { sound } from "../lib/sound.js";
import { Refused } from "../lib/transport.js";
import { iconButton } from "../lib/widgets.js";
import { isOffered, mustPass, onlyVictim, stepsLeft, usefulClaws, walledSelfIn } from "./choices.js";
import { Controls } from "./controls.js";
import { openEnding } from "./ending.js";
import { Guide } from "./guide.js";
import { hurryBot, hurryOnTaps } from "./hurry.js";
import { listenForKeys } from "./keys.js";
import { openPeople } from "./people.js";
import { Playback } from "./playback.js";
import { Prompter } from "./prompter.js";
import { askAbout } from "./questions.js";
import { openSettings } from "./settings.js";
import { Stage } from "./stage.js";
import { ignoreStrayTaps } from "./taps.js";
import { whileWaiting } from "./waiting.js";

/** @import { Session } from "./session.js" */
/** @import { Command } from "./controls.js" */

/** The moment to undo before a turn with nothing left in it passes. */
const PASS_AFTER_MS = { slow: 5000, normal: 2800, fast: 2000, instant: 1500 };

const clawGame = () => import("../ubuild/claw-game.js");

export class LiveTable {
  #guide;
  #prompter;
  #sending = false;
  /** The version that the board's choices belong to, or -1 while it is locked. */
  #offered = -1;
  /** Whose turn it was when the stage last settled. @type {number | null | undefined} */
  #player;
  /** The version at which an only victim was taken unasked. If that is refused, the player gets to try. */
  #taken = -1;

  /** @param {Session} session */
  static async load(session) {
    /** @type {LiveTable} */
    let live;
    const stage = await Stage.load(
      session.table,
      {
        act: (action) => live.act(action),
        explain: (action) => live.#prompter.explain(action),
        instruct: (text) => live.#prompter.instruct(text),
        plays: (seat) => session.plays(seat),
      },
      session.frame,
    );
    live = new LiveTable(session, stage);
    return live;
  }

  /** @param {Session} session @param {Stage} stage */
  constructor(session, stage) {
    const { signal } = session;
    this.session = session;
    this.stage = stage;
    this.controls = new Controls(() => this.undo());
    this.playback = new Playback(
      stage,
      () => session.table,
      { stepping: () => this.#showWaiting(), settled: () => this.#settle() },
      signal,
    );
    this.keys = listenForKeys(this, signal);
    ignoreStrayTaps(signal);
    hurryOnTaps(session, this.playback);
    fill(stage.buttons, session.table.game === "ubuild" && this.controls.undo, this.controls.main);
    signal.addEventListener("abort", () => this.#lock());
    this.#guide = new Guide(this);
    this.#prompter = new Prompter(this, this.#guide);
    if (session.frame) return;
    stage.bar.append(
      iconButton("people", t("page.players"), () => openPeople(session)),
      iconButton("sliders", t("page.settings"), () =>
        // Switching reading aloud on unmutes.
        openSettings(session, () => this.#prompter.speak()).addEventListener("close", () =>
          stage.mute.refresh(),
        ),
      ),
    );
    stage.talk.append(extend("table", { session, stage }, signal));
  }

  /** Call once the stage is on the page. */
  start() {
    this.session.watch(() => {
      for (const [index, seat] of this.session.table.seats.entries()) {
        this.stage.chips[index].update(this.session.owns(index) ? { ...seat, present: true } : seat);
      }
      this.playback.catchUp();
      if (!this.playback.busy) return;
      this.#lock();
      // Bots may keep the stage busy for long, and a seat can be taken back meanwhile.
      this.#showWaiting();
    });
  }

  #waiting() {
    const { session } = this;
    return (session.table.status === "over" && session.frame?.ended()) || whileWaiting(session);
  }

  /** The main button while others play. With nothing better to offer, it hurries a bot. */
  #showWaiting() {
    const { session, playback, controls } = this;
    const { player, status } = session.table;
    // An ending must not be given away while its last step is being shown.
    const isTheirs = status === "over" ? !playback.busy : !(session.plays(player) && session.online);
    const command = isTheirs ? this.#waiting().command : null;
    if (playback.botsTurn !== null && session.online && !command?.run)
      controls.show(
        { label: t("hurry.button"), icon: "last", run: () => hurryBot(session, playback) },
        false,
      );
    else if (command) controls.show(command, false);
    else controls.lock();
  }

  /** Whether an action is still on its way to the service or on to the stage. */
  get busy() {
    return this.#sending || this.playback.busy;
  }

  /** Whether the board takes taps. */
  get unlocked() {
    return this.#offered >= 0;
  }

  /** Whether this device may act on what the stage shows. */
  get ready() {
    const { session } = this;
    return session.plays(session.table.player) && session.online && !this.busy;
  }

  /** What every tap, drag and key that asks for an action comes to. @param {string} action */
  async act(action) {
    const { table } = this.session;
    if (!this.ready || !isOffered(table.choices, action)) return this.#prompter.explain(action);
    this.#guide.heard(action);
    if (table.view.phase === "grip") return this.#grip();
    const meant = await this.stage.vet(action);
    if (meant === false || table.version !== this.session.table.version) return this.putDown();
    const claw = table.choices?.claws.find((claw) => claw.action === action);
    if (claw) return (await clawGame()).useClaw(this, table, claw, Boolean(meant));
    const question = !meant && askAbout(table, action);
    if (question && !(await question)) this.putDown();
    else this.play(action, table.version);
  }

  /** Plays an action, unless the game has moved on since it was chosen. @param {string} action @param {number} version */
  play(action, version) {
    if (this.ready && version === this.session.table.version)
      this.#send(this.session.call("act", { action, version }));
  }

  /** Lets go of the wall or the Claw. */
  putDown() {
    if (!this.unlocked) return;
    this.stage.board.offer(this.session.table.choices);
    this.keys.refocus();
  }

  undo() {
    const { can_undo, version } = this.session.table;
    if (this.ready && can_undo) this.#send(this.session.call("undo", { version }));
  }

  /** Keeps the board locked until a call is answered. @param {Promise<unknown>} answer */
  async #send(answer) {
    this.#sending = true;
    this.#lock();
    try {
      await answer;
    } catch (error) {
      if (!(error instanceof Refused && error.code === "stale")) toastError(error);
    }
    this.#sending = false;
    this.playback.catchUp();
  }

  #lock() {
    this.#offered = -1;
    this.stage.board.offer(null);
    this.controls.lock();
    this.stage.element.setAttribute("aria-busy", "true");
  }

  async #grip() {
    (await clawGame()).grip(this);
  }

  /** The main button on this device's turn. @returns {Command} */
  #command() {
    const { game, view, choices } = this.session.table;
    if (view.phase === "grip")
      return { label: t("page.grab"), icon: "play", urgent: true, run: () => this.#grip() };
    if (view.phase === "take") return { label: t("page.pick"), icon: "person" };
    if (view.phase === "roll") {
      return {
        label: game === "shakin" ? t("page.shake") : t("page.roll"),
        icon: "die",
        urgent: true,
        run: () => this.act("roll"),
      };
    }
    // A child taps whatever is brightest, and would never get to use the Claw.
    // In a puzzle, a wall may be the whole answer, and so may leaving the Claw alone.
    const redMatters = choices && (this.session.frame ? !mustPass(choices) : usefulClaws(choices).length > 0);
    const urgent = choices !== null && !stepsLeft(this.session.table) && !redMatters;
    return { label: t("page.done"), icon: "check", urgent, run: () => this.act("end") };
  }

  /** The stage shows the latest table: offer whatever this device can do with it. */
  #settle() {
    if (this.#sending) return;
    const { session, stage } = this;
    const { table } = session;
    const take = this.ready && this.#taken !== table.version && onlyVictim(table.choices);
    if (take) {
      this.#taken = table.version;
      return this.play(take, table.version);
    }
    const before = this.#player;
    const mine = session.plays(table.player);
    this.#player = table.player;
    stage.spotlight(table.player ?? table.winner);
    setTitle(session.frame?.title ?? (mine ? t("page.your_turn") : GAMES[table.game].title));
    if (mine && before !== undefined && before !== table.player) sound("turn");
    if (this.ready) this.#offer();
    else {
      this.#lock();
      const { headline, words } = this.#waiting();
      stage.say(headline, words);
      this.#showWaiting();
      if (table.winner !== null && before !== null && !session.frame)
        openEnding(session, before !== undefined);
    }
    stage.element.setAttribute("aria-busy", "false");
    Object.assign(stage.element.dataset, { table: table.id, version: table.version });
  }

  #offer() {
    const { table } = this.session;
    const fresh = this.#offered !== table.version;
    this.controls.show(this.#command(), table.can_undo);
    if (!fresh) return;
    this.controls.stopCountdown();
    this.stage.board.offer(table.choices);
    this.#offered = table.version;
    this.#prompter.speak();
    this.keys.refocus();
    if (mustPass(table.choices) && !walledSelfIn(table))
      this.controls.countDown(PASS_AFTER_MS[table.settings.speed]);
    if (table.view.phase === "grip") this.#grip();
  }
}
