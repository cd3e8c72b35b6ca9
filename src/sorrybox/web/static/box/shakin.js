/** Shakin' with the real box: the cup, and the count of each player's dice. The service throws and counts. */
import { t } from "../lib/catalogue.js";
import { fill } from "../lib/dom.js";
import { toastError } from "../lib/messages.js";
import { say } from "../lib/speech.js";
import { call } from "../lib/transport.js";
import { isOffered, onlyVictim } from "../table/choices.js";
import { Controls } from "../table/controls.js";
import { Stage } from "../table/stage.js";
import { ignoreStrayTaps } from "../table/taps.js";
import { keptGame, seatsOf } from "./game.js";
import { Finish } from "./winner.js";

/** @import { CupNow, Table } from "../lib/types.js" */

/** @param {import("./game.js").BoxGame} game @param {import("./screen.js").Showing} showing */
export async function play(game, showing) {
  const { root, signal } = showing;
  const seats = seatsOf(game);
  const colors = seats.map(({ color }) => color);
  const table = /** @type {Table} */ ({ game: "shakin", seats, options: { players: seats.length, colors } });
  const host = { act, explain() {}, instruct() {}, plays: () => true };
  const stage = await Stage.load(table, host, { title: t("box.tile"), back: "#/" });
  const controls = new Controls(undo);
  const finish = new Finish(game, showing, () =>
    game.winner === null && now?.winner != null ? undo() : settle(),
  );
  /** Null until the service has answered. @type {CupNow | null} */
  let now = null;
  let isBusy = false;

  /** @param {string[][]} turns @param {string} [play] */
  const ask = (turns, play) =>
    call("box_cup", { colors, actions: turns.flat(), play }, { signal, names: [] });

  /** Locks the board while it works, and stays where it was if that fails. @param {() => Promise<void>} work */
  async function change(work) {
    if (isBusy) return;
    isBusy = true;
    stage.board.offer(null);
    controls.lock();
    stage.element.setAttribute("aria-busy", "true");
    await work().catch((error) => signal.aborted || toastError(error));
    isBusy = false;
    if (signal.aborted) return;
    if (now?.winner != null && game.winner === null) finish.win(now.winner);
    else settle();
  }

  /** Each action is kept before it is shown. @param {string} action */
  async function step(action) {
    const next = await ask(game.turns, action);
    const played = next.events[next.events.length - 1].details.action;
    if (action === "roll") game.turns.push([played]);
    else game.turns.at(-1)?.push(played);
    keptGame.set(game);
    now = next;
    await stage.play(next.events);
  }

  async function takeUnasked() {
    const take = onlyVictim(now?.choices ?? null);
    if (take) await step(take);
  }

  /** @param {string} action */
  function act(action) {
    if (game.winner === null && now && isOffered(now.choices, action))
      change(() => step(action).then(takeUnasked));
  }

  /** @param {string[][]} turns */
  async function goTo(turns) {
    now = await ask(turns);
    keptGame.set(Object.assign(game, { turns }));
    stage.draw(now.view, now.events);
  }

  function undo() {
    if (game.winner === null) change(() => goTo(game.turns.slice(0, -1)));
    else finish.undo();
  }

  /** @returns {import("../table/controls.js").Command} */
  function command() {
    if (game.winner !== null) return finish.command;
    if (!now) return { label: t("page.try_again"), icon: "again", run: () => change(() => goTo(game.turns)) };
    if (now.choices.takes.length) return { label: t("page.pick"), icon: "person" };
    return { label: t("page.shake"), icon: "die", urgent: true, run: () => act("roll") };
  }

  function settle() {
    if (isBusy) return;
    const [seat, last] = [game.winner ?? now?.player ?? 0, now?.events.at(-1)];
    const headline =
      game.winner === null ? stage.turnTitle(seat) : t("page.wins", { name: seats[seat].name });
    const asked = now?.choices.takes.length ? t("felt.choose_victim") : "";
    stage.spotlight(seat);
    stage.say(headline, asked || (last ? stage.tell(last) : t("box.shake_first")));
    if (game.winner === null) say(asked || headline, { wait: true });
    stage.board.offer(game.winner === null && now ? now.choices : null);
    controls.show(command(), game.turns.length > 0 || game.winner !== null);
    stage.element.setAttribute("aria-busy", "false");
  }

  if (signal.aborted) return;
  signal.addEventListener("abort", () => stage.board.offer(null));
  ignoreStrayTaps(signal);
  fill(stage.buttons, controls.undo, controls.main);
  stage.bar.append(finish.button);
  stage.element.classList.add("box");
  root.className = "";
  fill(root, stage.element);
  await change(() => goTo(game.turns).then(takeUnasked));
}
