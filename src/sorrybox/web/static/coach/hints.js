/** Hints at the table: a nudge, then the turn, then why not the obvious one. */
import { t } from "../lib/catalogue.js";
import { set } from "../lib/dom.js";
import { toast, toastError } from "../lib/messages.js";
import { say } from "../lib/speech.js";
import { iconButton } from "../lib/widgets.js";
import { marking } from "./marks.js";
import { advicePages, nudgePage, pageElement, plainPage, worsePage } from "./pages.js";

/** @import { Session } from "../table/session.js" */
/** @import { Stage } from "../table/stage.js" */
/** @import { Table } from "../lib/types.js" */
/** @import { Page } from "./pages.js" */

/** @param {Table} table @param {number | null} seat */
export const hasHints = ({ settings, seats }, seat) =>
  settings.hints || (seat !== null && Boolean(settings.hints_for?.includes(seats[seat].color)));

export class Hints {
  /** The hint on show, and the table that it is about. @type {{pages: Page[], number: number, table: Table} | null} */
  #shown = null;
  /** The turn in which a hint's Claw attempt was made, so that the rest of the hint follows the grip. */
  #clawTurn = 0;
  #asking = false;
  /** The version at which the tutor has asked for a nudge. */
  #nudgeAt = -1;

  /** @param {Session} session @param {Stage} stage */
  constructor(session, stage) {
    this.session = session;
    this.stage = stage;
    this.button = iconButton("bulb", t("hints.button"), () => this.press(), "hint-button");
    set(this.button, { "aria-keyshortcuts": "H" });
  }

  /** Whether the board has caught up, so that nothing said now gives a roll away. */
  get #current() {
    return this.stage.shown === this.session.table.steps;
  }

  get #offered() {
    const { table, seats } = this.session;
    return table.settings.hints || seats.some((seat) => hasHints(table, seat));
  }

  get #mayHint() {
    const { table } = this.session;
    return hasHints(table, table.player) && this.session.plays(table.player) && this.#current;
  }

  refresh() {
    const { table } = this.session;
    if (!this.#offered) this.button.remove();
    else if (!this.button.parentNode) this.stage.buttons.prepend(this.button);
    set(this.button, { "aria-disabled": !this.#mayHint });
    if (!this.#current) return;
    const shown = this.#shown;
    if (shown?.table.version === table.version && this.#mayHint) return this.#draw();
    // Someone who follows a hint is shown the rest of it.
    const [first] = shown?.pages[0].actions ?? [];
    const played = table.events.find(({ index }) => index === shown?.table.steps)?.details;
    const followed = first ? played?.action === first.action : this.#clawTurn === table.turn;
    this.#clawTurn = followed && table.view.phase === "grip" ? table.turn : 0;
    this.#shown = null;
    if (shown) this.stage.advise(null);
    const { moves = [], walls = [], claws = [] } = table.choices ?? {};
    if (followed && (moves.length || walls.length || claws.length)) this.#ask({ nudge: false });
    else if (this.#nudgeAt === table.version) this.#ask();
  }

  /** Gives a nudge, once the board shows the table as it now is. */
  nudge() {
    this.#nudgeAt = this.session.table.version;
    this.refresh();
  }

  /** The bulb asks for a hint, and then turns its pages. */
  press() {
    const { table } = this.session;
    if (!this.#offered) return;
    if (!this.session.plays(table.player) || !hasHints(table, table.player))
      return toast(t("hints.not_your_turn"));
    if (this.#shown) this.#turnPage();
    else this.#ask();
  }

  async #ask({ nudge = true } = {}) {
    const { game, view } = this.session.table;
    if (!this.#mayHint || this.#asking) return;
    if (view.phase === "roll")
      return this.#show([plainPage(t(`hints.roll.${game}`), t(`hints.after_roll.${game}`))]);
    if (view.phase === "grip") return this.#show([plainPage(t("page.claw_ready"), t("claw_game.aim"))]);
    this.#asking = true;
    const hint = await this.session.call("hint", {}).catch(toastError);
    this.#asking = false;
    const { names, table } = this.session;
    if (hint?.version !== table.version || !this.#mayHint) return;
    const pages = advicePages(hint, names);
    if (hint.instead) pages.push(worsePage(hint, hint.instead, names, t("hints.obvious")));
    if (nudge && hint.nudge) pages.unshift(nudgePage(hint.nudge, names));
    this.#show(pages);
  }

  /** @param {Page[]} pages */
  #show(pages) {
    this.#shown = { pages, number: 0, table: this.session.table };
    this.#read();
  }

  /** A nudge, which shows no action, is read once. The other pages go round. */
  #turnPage() {
    const shown = this.#shown;
    if (!shown) return;
    if (shown.pages.length > 1 && !shown.pages[0].actions.length) shown.pages.shift();
    else shown.number = (shown.number + 1) % shown.pages.length;
    this.#read();
  }

  #read() {
    if (!this.#shown) return;
    const { pages, number } = this.#shown;
    const hadFocus = this.stage.advice?.contains(document.activeElement);
    const element = pageElement(pages, number, () => this.#turnPage());
    this.stage.advise(element);
    this.#draw();
    if (hadFocus) (element.querySelector("button") ?? this.button).focus();
    say(pages[number].spoken);
  }

  #draw() {
    const page = this.#shown?.pages[this.#shown.number];
    if (page) this.stage.board.suggest(page.actions, marking(page.marks));
  }
}
