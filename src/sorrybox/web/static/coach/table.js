/** The coach during a game: the win-chance bar and the Hint button, as the table's settings allow. */
import { say, t } from "../lib/catalogue.js";
import { fill, h, loadStyles, set } from "../lib/dom.js";
import { announce, toast, toastError } from "../lib/messages.js";
import { iconButton } from "../lib/widgets.js";
import { shortcutOf } from "../table/keys.js";
import { ChanceBar } from "./bar.js";

/** @import { Session } from "../table/session.js" */
/** @import { Stage } from "../table/stage.js" */
/** @import { Details } from "../lib/types.js" */

class Coach {
  /** The version whose chances were last asked for. */
  #barVersion = -1;
  /** The hint on show, and the number of steps played before it. @type {{actions: Details[], steps: number} | null} */
  #shown = null;

  /** @param {Session} session @param {Stage} stage */
  constructor(session, stage) {
    this.session = session;
    this.stage = stage;
    this.bar = new ChanceBar(session.table.seats);
    this.button = iconButton("bulb", t("hints.button"), () => this.hint(), "hint-button");
    set(this.button, { "aria-keyshortcuts": "H" });
  }

  /** Whether the board has caught up, so that nothing said now gives a roll away. */
  get #current() {
    return this.stage.shown === this.session.table.steps;
  }

  get #mayHint() {
    const { settings, player } = this.session.table;
    return settings.hints && this.session.plays(player) && this.#current;
  }

  refresh() {
    const { settings, steps, events, choices } = this.session.table;
    if (!settings.hints) this.button.remove();
    else if (!this.button.parentNode) this.stage.buttons.prepend(this.button);
    set(this.button, { "aria-disabled": !this.#mayHint });
    if (!this.#current) return;
    if (settings.win_bar) this.#updateBar();
    const shown = this.#shown;
    if (!shown || (shown.steps === steps && settings.hints)) return;
    this.#shown = null;
    this.stage.advise(null);
    // Someone who follows a hint is shown the rest of it.
    const [first] = shown.actions;
    const followed =
      first && events.find(({ index }) => index === shown.steps)?.details.action === first.action;
    const more =
      choices && [choices.moves, choices.walls, choices.claws, choices.takes].some(({ length }) => length);
    if (followed && more) this.hint();
  }

  async #updateBar() {
    const { session } = this;
    if (this.#barVersion === session.table.version || !session.online) return;
    this.#barVersion = session.table.version;
    try {
      const { version, chances } = await session.call("chances", {});
      if (version !== session.table.version) return;
      this.bar.show(chances, session.names, session.table.winner !== null);
    } catch {
      // The bar keeps its last figures until the table next changes.
    }
  }

  async hint() {
    const { settings, player, game, view } = this.session.table;
    if (!settings.hints) return;
    if (!this.session.plays(player)) return toast(t("hints.not_your_turn"));
    if (!this.#mayHint) return;
    if (view.phase === "roll") return this.#show(t(`hints.roll.${game}`), t(`hints.after_roll.${game}`), []);
    if (view.phase === "grip") return this.#show(t("page.claw_ready"), t("claw_game.aim"), []);
    const advice = await this.session.call("hint", {}).catch(toastError);
    if (advice?.version !== this.session.table.version || !this.#mayHint) return;
    const [what, why] = [advice.what, advice.why].map((message) => say(message, this.session.names));
    this.#show(what, why, advice.actions);
  }

  /** @param {string} what @param {string} why @param {Details[]} actions */
  #show(what, why, actions) {
    this.#shown = { actions, steps: this.session.table.steps };
    this.stage.advise(h("p", { class: "hint" }, h("strong", {}, what), " ", why), actions);
    announce(t("hints.announced", { what, why }));
  }
}

/** @param {HTMLElement} slot @param {{session: Session, stage: Stage}} context @param {AbortSignal} signal */
export async function mount(slot, { session, stage }, signal) {
  await loadStyles("coach/coach.css");
  const coach = new Coach(session, stage);
  function refresh() {
    if (!session.table.settings.win_bar) fill(slot);
    else if (!slot.firstChild) fill(slot, coach.bar.element);
    coach.refresh();
  }
  addEventListener("keydown", (event) => shortcutOf(event) === "h" && coach.hint(), { signal });
  stage.addEventListener("draw", refresh, { signal });
  session.watch(refresh, signal);
}
