/** The coach during a game: the win-chance bar and the Hint button, as the table's settings allow. */
import { say, t } from "../lib/catalogue.js";
import { fill, h, loadStyles, set } from "../lib/dom.js";
import { announce, toastError } from "../lib/messages.js";
import { iconButton } from "../lib/widgets.js";
import { ChanceBar } from "./bar.js";

/** @import { Session } from "../table/session.js" */
/** @import { Stage } from "../table/stage.js" */
/** @import { Advice } from "../lib/types.js" */

class Coach {
  /** The version whose chances were last asked for. */
  #barVersion = -1;
  /** The hint on show, and the number of steps played before it. @type {{advice: Advice, steps: number} | null} */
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
    const { settings, player, view } = this.session.table;
    const choosing = view.phase === "play" || view.phase === "take";
    return settings.hints && choosing && this.session.plays(player) && this.#current;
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
    this.stage.board.suggest([]);
    // Someone who follows a hint is shown the rest of it.
    const followed =
      events.find(({ index }) => index === shown.steps)?.details.action === shown.advice.actions[0].action;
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
      this.bar.show(chances, session.names);
    } catch {
      // The bar keeps its last figures until the table next changes.
    }
  }

  async hint() {
    if (!this.#mayHint) return;
    const advice = await this.session.call("hint", {}).catch(toastError);
    if (advice?.version !== this.session.table.version || !this.#mayHint) return;
    this.#shown = { advice, steps: this.session.table.steps };
    this.stage.board.suggest(advice.actions);
    const [what, why] = [advice.what, advice.why].map((message) => say(message, this.session.names));
    fill(this.stage.words, h("p", { class: "hint" }, h("strong", {}, what), " ", why));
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
  /** @param {KeyboardEvent} event */
  function onKey({ key, repeat, ctrlKey, metaKey, altKey }) {
    const plain = !(repeat || ctrlKey || metaKey || altKey || document.querySelector("dialog[open]"));
    if (plain && key.toLowerCase() === "h") coach.hint();
  }
  addEventListener("keydown", onKey, { signal });
  stage.addEventListener("draw", refresh, { signal });
  session.watch(refresh, signal);
}
