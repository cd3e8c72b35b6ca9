/** What a live table tells its player, in words and aloud: whose turn it is, what to do, and why not. */

import { refusalText, t } from "../lib/catalogue.js";
import { fill, h } from "../lib/dom.js";
import { GAMES } from "../lib/games.js";
import { toastError } from "../lib/messages.js";
import { pause, sleep, unlessSkipped, wobble } from "../lib/motion.js";
import { sound } from "../lib/sound.js";
import { say } from "../lib/speech.js";
import { mustPass, walledSelfIn } from "./choices.js";

/** @import { Step } from "../lib/types.js" */
/** @import { Guide } from "./guide.js" */
/** @import { LiveTable } from "./live.js" */

/** How long thrown dice lie still while the guide explains them. */
const DICE_TIP_MS = 3200;
/** How long a refusal covers a lesson's line, a tip or a hint. */
const REFUSAL_MS = { start: 3000, letter: 70 };

export class Prompter {
  /** What the board last asked for. */
  #instruction = "";
  #said = { turn: -1, words: "" };
  /** Whether the words were last filled with more than the usual instruction. */
  #isTeaching = false;

  /** @param {LiveTable} live @param {Guide} guide */
  constructor(live, guide) {
    const { session, stage } = live;
    const byName = stage.turnTitle;
    this.live = live;
    this.guide = guide;
    stage.turnTitle = (seat) =>
      `${session.seats}` === `${seat}` && session.plays(seat) ? t("page.your_turn") : byName(seat);
    stage.teach = (step) => this.#explainDice(step);
    stage.addEventListener("advice", () => this.speak({ tips: false }), { signal: session.signal });
  }

  /** @param {string} text */
  instruct(text) {
    this.#instruction = text;
    if (this.live.unlocked) this.speak({ tips: false });
  }

  /** Fills the headline and the words under it for the player at this device. */
  speak({ tips = true } = {}) {
    const { session, stage, keys, ready } = this.live;
    if (!ready) return;
    const { table } = session;
    const headline = stage.turnTitle(table.player ?? 0);
    const words = this.#whatToDo();
    const dismissed = () => {
      this.speak();
      keys.refocus();
    };
    const tip =
      tips && !stage.advice && table.view.phase !== "grip" ? this.guide.tip(table, dismissed) : null;
    // Shakin' leaves the last roll on show, which has been announced already and is long to listen to.
    const lastRoll = table.game === "shakin" && table.view.phase === "roll" ? session.lastTold : null;
    stage.say(headline, stage.advice ?? tip ?? lastRoll ?? words);
    this.#isTeaching = Boolean(stage.advice ?? tip);
    // The Claw covers the table, and speaks for itself.
    if (table.view.phase === "grip") return;
    const said = tip?.textContent ?? words;
    const isNewTurn = table.turn !== this.#said.turn;
    if (isNewTurn) say(t("page.announcement", { headline, words: said }), { wait: true });
    else if (said !== this.#said.words) say(said, { wait: tips });
    this.#said = { turn: table.turn, words: said };
  }

  #whatToDo() {
    const { table } = this.live.session;
    if (walledSelfIn(table)) return t("hand.no_move");
    if (mustPass(table.choices)) return table.can_undo ? t("page.undo_now") : t("page.nothing_more");
    if (table.view.phase === "grip") return t("page.claw_ready");
    return table.view.phase === "roll" ? GAMES[table.game].rollNow : this.#instruction;
  }

  /** Says why a gesture is refused, as the service sees it. @param {string} action */
  async explain(action) {
    const { session, stage, playback, busy, ready } = this.live;
    const { table } = session;
    // An exercise may be over with no winner.
    if (busy || table.status === "over") return;
    if (!session.online) return this.#refuse(t("page.wait_offline"));
    // That tap has hurried the bot.
    if (playback.botsTurn !== null) return;
    if (!session.seats.length) return this.#refuse(t("page.you_are_watching"));
    if (!ready) return this.#refuse(t("page.wait_for_turn"));
    const isToRoll = table.view.phase === "roll";
    // A lesson's first line says to roll, and a stray tap must not cost a child the rest of it.
    if (isToRoll ? session.guided && !table.steps : action === "roll") return void wobble(stage.words);
    if (isToRoll) return this.#refuse(t("live.roll_first_simple"));
    const verdict = await session.call("why", { action }).catch(toastError);
    if (!verdict?.refusal || session.table.version !== table.version) return;
    stage.board.refuse?.(verdict.refusal);
    this.#refuse(refusalText(verdict.refusal, session.names));
  }

  /** @param {string} why */
  async #refuse(why) {
    const { words } = this.live.stage;
    const refusal = h("p", { class: "refusal" }, why);
    sound("refuse");
    wobble(fill(words, refusal));
    await Promise.all([say(why), sleep(REFUSAL_MS.start + REFUSAL_MS.letter * why.length)]);
    if (refusal.isConnected && this.#isTeaching) this.speak();
  }

  /** @param {Step} step */
  async #explainDice(step) {
    const { session, stage } = this.live;
    const tip = session.table.settings.speed !== "instant" && this.guide.diceTip(step);
    if (!tip) return;
    fill(stage.words, tip);
    await Promise.all([pause(DICE_TIP_MS), unlessSkipped(say(tip.textContent))]);
  }
}
