/** "Who won?", and the celebration. */
import { icon } from "../art/icons.js";
import { pawnPicture } from "../art/pawn.js";
import { say, t } from "../lib/catalogue.js";
import { fill, h } from "../lib/dom.js";
import { confirmed, openDialog, toastError } from "../lib/messages.js";
import { newId } from "../lib/storage.js";
import { button, iconButton } from "../lib/widgets.js";
import { celebrate, podium } from "../table/podium.js";
import { keptGame, newGame, seatsOf } from "./game.js";
import { keepResult, sendResults, tellIfCounted } from "./results.js";

/** @import { BoxGame } from "./game.js" */
/** @import { Showing } from "./screen.js" */

/** How a game with the real box ends, for both games. */
export class Finish {
  /** The main button of a game that is won. @type {import("../table/controls.js").Command} */
  command = { label: t("page.results"), icon: "trophy", urgent: true, run: () => this.open() };

  /** @param {BoxGame} game edited in place @param {Showing} showing @param {() => void} changed when it is won or undone */
  constructor(game, showing, changed) {
    this.game = game;
    this.showing = showing;
    this.changed = changed;
    this.button = iconButton("trophy", t("box.who_won"), () => this.open());
  }

  open() {
    if (this.game.winner === null) this.#ask();
    else this.#show(false);
  }

  /** @param {number} seat */
  win(seat) {
    this.game.winner = seat;
    keepResult(this.game, false);
    keptGame.set(this.game);
    this.changed();
    this.#show(true);
  }

  /** A result that is undone stays so, and the next needs an id of its own. */
  undo() {
    keepResult(this.game, true);
    keptGame.set(Object.assign(this.game, { id: newId(), winner: null }));
    sendResults(this.showing.signal);
    this.changed();
  }

  #ask() {
    const choices = seatsOf(this.game).map(({ name, color }, seat) => {
      const choose = () => {
        dialog.close();
        this.win(seat);
      };
      return button([pawnPicture(color), h("bdi", {}, say(name))], choose, { kind: color });
    });
    const stop = async () =>
      (await confirmed(t("box.stop_title"), t("box.stop_text"), t("box.stop"))) && this.showing.begin(null);
    const dialog = openDialog(
      t("box.who_won"),
      h("div", { class: "who-won" }, choices),
      button(t("box.no_winner"), stop, { kind: "quiet" }),
    );
  }

  /** Says whether the win has reached the scores. */
  #scoreLine() {
    const words = h("span", { "aria-live": "polite" }, t("family.podium"));
    tellIfCounted(this.game, (text) => fill(words, text), this.showing.signal).catch(toastError);
    return h("a", { class: "score-line", href: "#/family" }, icon("trophy"), words);
  }

  /** @param {boolean} isNews */
  #show(isNews) {
    const { game, showing } = this;
    const seats = seatsOf(game);
    const { name, color } = seats[game.winner ?? 0];
    const others = t("kind_word.all", {
      names: seats.filter((seat) => seat.color !== color).map(({ name }) => name),
    });
    const undo = () => {
      dialog.close();
      this.undo();
    };
    const title = t("page.wins", { name });
    const again = () => showing.begin(newGame(game));
    const ways = [
      button(t("page.play_again"), again, { icon: "again", kind: "primary big" }),
      this.#scoreLine(),
      h(
        "div",
        { class: "row spread" },
        button(t("page.undo"), undo, { icon: "undo", kind: "quiet" }),
        button(t("box.new_game"), () => showing.begin(null), { icon: "people", kind: "quiet" }),
      ),
    ];
    const dialog = openDialog(title, podium(color, others), h("div", { class: "stack" }, ways));
    dialog.classList.add("ending", color);
    if (isNews) celebrate(dialog, [title, others]);
  }
}
