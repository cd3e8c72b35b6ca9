/** The start screen's lists of unfinished and finished games. */

import { badge } from "../art/colors.js";
import { dateAndTime, paragraph, say, t } from "../lib/catalogue.js";
import { fill, h } from "../lib/dom.js";
import { GAMES } from "../lib/games.js";
import { confirmed, toastError } from "../lib/messages.js";
import { downloadRecord, forgetToken, myTables } from "../lib/tables.js";
import { call, Refused } from "../lib/transport.js";
import { button, iconButton, iconLink } from "../lib/widgets.js";
import { awaitedFirst, callToPlay, followTables, keepingFocus } from "../relatives/turns.js";

/** @import { GameName, Summary } from "../lib/types.js" */

const SHOWN_AT_FIRST = 5;

/** @param {Summary} table */
function progress({ status, seats, player, winner, turn }) {
  if (status === "damaged") return t("page.unreadable");
  if (status === "waiting") return t("page.waiting_for_friends");
  if (winner !== null) return t("page.won", { name: seats[winner].name });
  return t("page.to_play", { turn, name: seats[player ?? 0].name });
}

/** @param {Summary} table */
const titleOf = ({ game }) => GAMES[/** @type {GameName} */ (game)]?.title ?? t("page.some_game");

/** Deletes one's own table; someone else's is only left. @param {Summary} table */
async function remove(table) {
  const { id, token, host, seats, updated } = table;
  const facts = { game: titleOf(table), names: seats.map(({ name }) => name), when: dateAndTime(updated) };
  const which = seats.length ? t("page.game_with", facts) : t("page.game_at", facts);
  const text = paragraph(which, host ? t("page.delete_text") : t("page.forget_text"));
  const sure = host
    ? confirmed(t("page.delete_title"), text, t("page.delete"))
    : confirmed(t("page.forget_title"), text, t("page.forget"));
  if (!(await sure)) return;
  try {
    await call(host ? "delete" : "leave", { table: id, token });
  } catch (error) {
    // Then there is no seat to give up.
    if (!(error instanceof Refused && ["not_found", "damaged"].includes(error.code))) throw error;
  }
  // The token may also open a rematch that this browser has not yet heard of.
  await myTables();
  forgetToken(id);
}

/** @param {Summary} table @param {() => void} refresh */
function row(table, refresh) {
  const when = dateAndTime(table.updated);
  const readable = table.status !== "damaged";
  const players = table.seats.map(({ name, color }) => h("span", {}, badge(color), h("bdi", {}, say(name))));
  const open = table.status === "over" ? t("page.results") : t("page.resume");
  const yourTurn = h("span", { class: "your-turn" }, t("page.your_turn"));
  return h(
    "li",
    { class: "card saved", "data-game": table.id },
    h(
      "div",
      {},
      h("h3", {}, titleOf(table), table.your_turn && [" ", yourTurn]),
      table.is_copy && h("p", { class: "soft" }, t("copy.label")),
      h("p", { class: "players" }, players),
      h("p", { class: "soft" }, t("page.progress_at", { progress: progress(table), when })),
    ),
    h(
      "div",
      { class: "row" },
      readable && [
        h("a", { class: `button ${table.your_turn ? "primary" : ""}`, href: `#/table/${table.id}` }, open),
        iconLink("film", t("page.replay"), `#/replay/${table.id}`),
        iconButton("download", t("page.download"), () => downloadRecord(table).catch(toastError)),
      ],
      iconButton("trash", table.host ? t("page.delete") : t("page.forget"), () =>
        remove(table).then(refresh, toastError),
      ),
    ),
  );
}

/** A list that stays unfolded when it is drawn again. @param {string} title @param {() => void} refresh */
function shelf(title, refresh) {
  const list = h("ul", { class: "plain-list stack" });
  const element = h("section", { class: "stack" }, h("h2", {}, title), list);
  let most = SHOWN_AT_FIRST;
  /** @type {HTMLElement | undefined} */
  let more;
  /** @param {Summary[]} tables */
  return function show(tables) {
    fill(list, ...tables.slice(0, most).map((table) => row(table, refresh)));
    more?.remove();
    more = button(t("page.show_all", { count: tables.length }), () => {
      most = Infinity;
      show(tables);
    });
    if (tables.length > most) element.append(more);
    return tables.length > 0 && element;
  };
}

/**
 * An element that fills when the server has answered, and stays current.
 * @param {(table: Summary | undefined, yourTurn: string) => void} offer is told the game to go on with
 * @param {AbortSignal} signal
 */
export function savedGames(offer, signal) {
  const element = h("div", { class: "shelves stack" });
  const refresh = followTables(draw, waiting, signal);
  const [unfinished, finished] = [t("page.unfinished_games"), t("page.finished_games")].map((title) =>
    shelf(title, refresh),
  );
  /** @param {Error} error */
  function waiting({ message }) {
    fill(element, h("p", { class: "aside", role: "status" }, message));
  }
  /** @param {Summary[]} tables */
  function draw(tables) {
    const going = awaitedFirst(tables.filter(({ status }) => status !== "over"));
    const next = going.find(({ status }) => status !== "damaged");
    keepingFocus(() => {
      offer(next, callToPlay(next));
      fill(element, unfinished(going), finished(tables.filter(({ status }) => status === "over")));
    });
  }
  return element;
}
