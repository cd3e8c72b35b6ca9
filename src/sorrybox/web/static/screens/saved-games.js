/** The start screen's lists of unfinished and finished games. */

import { badge } from "../art/colors.js";
import { dateAndTime, say, t } from "../lib/catalogue.js";
import { fill, h } from "../lib/dom.js";
import { GAMES } from "../lib/games.js";
import { confirmed, toastError } from "../lib/messages.js";
import { downloadRecord, forgetToken, myTables } from "../lib/tables.js";
import { call, patiently, Refused } from "../lib/transport.js";
import { button, iconButton, iconLink } from "../lib/widgets.js";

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
  const text = t("paragraph", { sentences: [which, host ? t("page.delete_text") : t("page.forget_text")] });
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
  const over = table.status === "over";
  const open = over ? t("page.results") : t("page.resume");
  return h(
    "li",
    { class: "card saved" },
    h(
      "div",
      {},
      h("h3", {}, titleOf(table)),
      table.is_copy && h("p", { class: "soft" }, t("copy.label")),
      h("p", { class: "players" }, players),
      h("p", { class: "soft" }, t("page.progress_at", { progress: progress(table), when })),
    ),
    h(
      "div",
      { class: "row" },
      readable && [
        h("a", { class: `button ${over ? "" : "primary"}`, href: `#/table/${table.id}` }, open),
        iconLink("film", t("page.replay"), `#/replay/${table.id}`),
        iconButton("download", t("page.download"), () => downloadRecord(table).catch(toastError)),
      ],
      iconButton("trash", table.host ? t("page.delete") : t("page.forget"), () =>
        remove(table).then(refresh, toastError),
      ),
    ),
  );
}

/** @param {string} title @param {Summary[]} tables @param {() => void} refresh */
function shelf(title, tables, refresh) {
  if (!tables.length) return null;
  const rows = tables.map((table) => row(table, refresh));
  const list = h("ul", { class: "plain-list stack" }, rows.slice(0, SHOWN_AT_FIRST));
  const more = button(t("page.show_all", { count: rows.length }), () => {
    fill(list, rows);
    more.remove();
  });
  return h("section", { class: "stack" }, h("h2", {}, title), list, rows.length > SHOWN_AT_FIRST && more);
}

/**
 * An element that fills when the server has answered.
 * @param {(table: Summary | undefined) => void} latest is told the newest game that can be played on
 * @param {AbortSignal} signal
 */
export function savedGames(latest, signal) {
  const element = h("div", { class: "shelves stack" });
  const waiting = (/** @type {Error} */ { message }) =>
    fill(element, h("p", { class: "aside", role: "status" }, message));
  async function refresh() {
    try {
      const tables = await patiently(myTables, signal, waiting);
      const finished = tables.filter(({ status }) => status === "over");
      const unfinished = tables.filter(({ status }) => status !== "over");
      latest(unfinished.find(({ status }) => status !== "damaged"));
      fill(
        element,
        shelf(t("page.unfinished_games"), unfinished, refresh),
        shelf(t("page.finished_games"), finished, refresh),
      );
    } catch (error) {
      toastError(error);
    }
  }
  refresh();
  return element;
}
