/** A game in progress: what this device may do now, and doing it. */

import { extend } from "../extensions.js";
import { refusalText, t } from "../lib/catalogue.js";
import { fill, h } from "../lib/dom.js";
import { GAMES } from "../lib/games.js";
import { toastError } from "../lib/messages.js";
import { pause, unlessSkipped, wobble } from "../lib/motion.js";
import { setTitle } from "../lib/router.js";
import { sound } from "../lib/sound.js";
import { say } from "../lib/speech.js";
import { Refused } from "../lib/transport.js";
import { iconButton } from "../lib/widgets.js";
import { hasMoved, isOffered, mustPass, onlyVictim, stepsLeft, usefulClaws } from "./choices.js";
import { Controls } from "./controls.js";
import { openEnding } from "./ending.js";
import { Guide } from "./guide.js";
import { hurryBot, hurryOnTaps } from "./hurry.js";
import { listenForKeys } from "./keys.js";
import { openPeople } from "./people.js";
import { Playback } from "./playback.js";
import { askAbout, askAboutClaw } from "./questions.js";
import { openSettings } from "./settings.js";
import { Stage } from "./stage.js";
import { ignoreStrayTaps, topDialog } from "./taps.js";
import { whileWaiting } from "./waiting.js";

/** @import { Claw, Table } from "../lib/types.js" */
/** @import { Session } from "./session.js" */
/** @import { Command } from "./controls.js" */

/** The moment to undo before a turn with nothing left in it passes. */
const PASS_AFTER_MS = { slow: 5000, normal: 2800, fast: 2000, instant: 1500 };
/** How long thrown dice lie still while the guide explains them. */
const LESSON_MS = 3200;

/** A wall that leaves a player no move at all may have been a slip, so that turn waits for Done. @param {Table} table */
const walledSelfIn = (table) => mustPass(table.choices) && table.can_undo && !hasMoved(table);

export class LiveTable {
  #guide = new Guide();
  #sending = false;
  #instruction = "";
  /** The version that the board's choices belong to, or -1 while it is locked. */
  #offered = -1;
  /** Whose turn it was when the stage last settled. @type {number | null | undefined} */
  #player;
  #said = { turn: -1, words: "" };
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
        explain: (action) => live.#explain(action),
        instruct: (text) => live.#instruct(text),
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
    stage.addEventListener("advice", () => this.#speak({ tips: false }), { signal });
    const byName = stage.turnTitle;
    stage.turnTitle = (seat) =>
      `${session.seats}` === `${seat}` && session.plays(seat) ? t("page.your_turn") : byName(seat);
    stage.teach = async (step) => {
      const lesson = session.table.settings.speed !== "instant" && this.#guide.lesson(step);
      if (!lesson) return;
      fill(stage.words, lesson);
      await Promise.all([pause(LESSON_MS), unlessSkipped(say(lesson.textContent))]);
    };
    fill(stage.buttons, session.table.game === "ubuild" && this.controls.undo, this.controls.main);
    signal.addEventListener("abort", () => this.#lock());
    this.#guide.attend(this);
    if (session.frame) return;
    stage.bar.append(
      iconButton("people", t("page.players"), () => openPeople(session)),
      iconButton("sliders", t("page.settings"), () =>
        // Switching reading aloud on unmutes.
        openSettings(session, () => this.#speak()).addEventListener("close", () => stage.mute.refresh()),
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

  /** Whether this device may act on what the stage shows. */
  get ready() {
    const { session } = this;
    return session.plays(session.table.player) && session.online && !this.#sending && !this.playback.busy;
  }

  /** What every tap, drag and key that asks for an action comes to. @param {string} action */
  async act(action) {
    const { table } = this.session;
    if (!this.ready || !isOffered(table.choices, action)) return this.#explain(action);
    this.#guide.heard(action);
    if (table.view.phase === "grip") return this.#grip();
    const meant = await this.stage.vet(action);
    if (meant === false || table.version !== this.session.table.version) return this.#putDown();
    const claw = table.choices?.claws.find((claw) => claw.action === action);
    if (claw) return this.#useClaw(claw, Boolean(meant));
    const question = !meant && askAbout(table, action);
    if (question && !(await question)) this.#putDown();
    else this.#play(action, table.version);
  }

  /** Plays an action, unless the game has moved on since it was chosen. @param {string} action @param {number} version */
  #play(action, version) {
    if (this.ready && version === this.session.table.version)
      this.#send(this.session.call("act", { action, version }));
  }

  /** Lets go of the wall or the Claw. */
  #putDown() {
    if (this.#offered < 0) return;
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

  /** Says why a gesture is refused, as the service sees it. @param {string} action */
  async #explain(action) {
    const { table } = this.session;
    if (this.#sending || this.playback.busy || table.winner !== null) return;
    // That tap has hurried the bot.
    if (this.playback.botsTurn !== null && this.session.online) return;
    let why = this.ready ? t("live.roll_first_simple") : t("page.wait_for_turn");
    if (!this.session.seats.length) why = t("page.you_are_watching");
    if (!this.session.online) why = t("page.wait_offline");
    if (this.ready && table.view.phase !== "roll") {
      if (action === "roll") return void wobble(this.stage.words);
      const verdict = await this.session.call("why", { action }).catch(toastError);
      if (!verdict?.refusal || this.session.table.version !== table.version) return;
      why = refusalText(verdict.refusal, this.session.names);
      this.stage.board.refuse?.(verdict.refusal);
    }
    sound("refuse");
    fill(this.stage.words, h("p", { class: "refusal" }, why));
    say(why);
    wobble(this.stage.words);
  }

  /** @param {string} text */
  #instruct(text) {
    this.#instruction = text;
    if (this.#offered >= 0) this.#speak({ tips: false });
  }

  /** Fills the headline and the words under it for the player at this device. */
  #speak({ tips = true } = {}) {
    if (!this.ready) return;
    const { table } = this.session;
    const headline = this.stage.turnTitle(table.player ?? 0);
    const passing = mustPass(table.choices);
    let words = this.#instruction;
    if (table.view.phase === "roll")
      words = (table.game === "shakin" && this.session.lastTold) || t("page.roll_the_dice");
    if (table.view.phase === "grip") words = t("page.claw_ready");
    if (passing) words = table.can_undo ? t("page.undo_now") : t("page.nothing_more");
    if (walledSelfIn(table)) words = t("hand.no_move");
    const tip =
      !tips || this.stage.advice || table.view.phase === "grip"
        ? null
        : this.#guide.tip(table, () => {
            this.#speak();
            this.keys.refocus();
          });
    this.stage.say(headline, this.stage.advice ?? tip ?? words);
    // The last roll, which Shakin' leaves on show, has been announced already and is long to listen to.
    const said = tip?.textContent ?? (table.view.phase === "roll" ? t("page.roll_the_dice") : words);
    const isNewTurn = table.turn !== this.#said.turn;
    if (isNewTurn) say(t("page.announcement", { headline, words: said }), { wait: true });
    else if (said !== this.#said.words) say(said, { wait: tips });
    this.#said = { turn: table.turn, words: said };
  }

  /** The table hears of an attempt only at its first press, so until then the Claw can be put down. @param {Claw} claw @param {boolean} meant */
  async #useClaw(claw, meant) {
    const { table } = this.session;
    const { isBySkill, openClaw } = await import("../ubuild/claw-game.js");
    if (topDialog()) return;
    const question = !meant && askAboutClaw(table, claw, isBySkill(table));
    if ((question && !(await question)) || table.version !== this.session.table.version)
      return this.#putDown();
    const begin = () => this.#play(claw.action, table.version);
    if (!isBySkill(table)) return begin();
    if (await openClaw(this.session, claw, begin)) this.#grip();
    else this.#putDown();
  }

  /** Reports the attempt that the table is waiting for, or opens it if it has yet to be made. */
  async #grip() {
    const { openClaw, takeResult } = await import("../ubuild/claw-game.js");
    const { table } = this.session;
    const claw = "claw" in table.view && table.view.claw;
    if (!claw || !this.ready || document.querySelector(".claw-game[open]")) return;
    const result = takeResult(table);
    if (result) {
      if (result !== "roll") this.stage.foreseen = table.steps;
      this.#play(result, table.version);
    } else if (await openClaw(this.session, claw)) this.#grip();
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
    const urgent = choices !== null && !stepsLeft(this.session.table) && !usefulClaws(choices).length;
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
      return this.#play(take, table.version);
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
    this.#speak();
    this.keys.refocus();
    if (mustPass(table.choices) && !walledSelfIn(table))
      this.controls.countDown(PASS_AFTER_MS[table.settings.speed]);
    if (table.view.phase === "grip") this.#grip();
  }
}
