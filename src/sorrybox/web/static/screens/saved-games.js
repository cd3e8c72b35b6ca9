/** The start screen's lists of unfinished and finished games. */
import { badge } from "../art/colors.js";
import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { GAMES } from "../lib/games.js";
import { confirmed, toastError } from "../lib/messages.js";
import { downloadRecord, forgetToken, myTables, tablePath } from "../lib/tables.js";
import { button, iconButton, iconLink } from "../lib/widgets.js";

/** @import { Summary } from "../lib/types.js" */

const SHOWN_AT_FIRST = 5;

/** @param {Summary} table */
function progress({ status, seats, player, winner, turn }) {
  if (status === "damaged") return "This game can't be read";
  if (status === "waiting") return "Waiting for friends";
  return winner === null ? `Turn ${turn}, ${seats[player ?? 0].name} to play` : `${seats[winner].name} won`;
}

/** Deletes one's own table; someone else's is only taken off the list. @param {Summary} table */
async function remove({ id, token, host }) {
  const sure = host
    ? confirmed("Delete this game?", "It will be gone for everyone at the table.", "Delete")
    : confirmed("Forget this game?", "This device gives up its seat. The others keep the game.", "Forget");
  if (!(await sure)) return;
  if (host) await api("DELETE", tablePath(id), { token });
  forgetToken(id);
}

/** @param {Summary} table @param {() => void} refresh */
function row(table, refresh) {
  const when = new Date(table.updated * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const readable = table.status !== "damaged";
  const players = table.seats.map(({ name, color }) => h("span", {}, badge(color), h("bdi", {}, name)));
  const open = table.status === "over" ? "Results" : "Resume";
  return h(
    "li",
    { class: "card saved" },
    h(
      "div",
      {},
      h("h3", {}, GAMES[table.game]?.title ?? "A game"),
      h("p", { class: "players" }, players),
      h("p", { class: "soft" }, `${progress(table)} · ${when}`),
    ),
    h(
      "div",
      { class: "row" },
      readable && [
        h("a", { class: `button ${open === "Resume" ? "primary" : ""}`, href: `#/table/${table.id}` }, open),
        iconLink("film", "Replay", `#/replay/${table.id}`),
        iconButton("download", "Download", () => downloadRecord(table).catch(toastError)),
      ],
      iconButton("trash", table.host ? "Delete" : "Forget", () => remove(table).then(refresh, toastError)),
    ),
  );
}

/** @param {string} title @param {Summary[]} tables @param {() => void} refresh */
function shelf(title, tables, refresh) {
  if (!tables.length) return null;
  const rows = tables.map((table) => row(table, refresh));
  const list = h("ul", { class: "plain-list stack" }, rows.slice(0, SHOWN_AT_FIRST));
  const more = button(`Show all ${rows.length}`, () => {
    fill(list, rows);
    more.remove();
  });
  return h("section", { class: "stack" }, h("h2", {}, title), list, rows.length > SHOWN_AT_FIRST && more);
}

/**
 * An element that fills when the server has answered.
 * @param {(table: Summary | undefined) => void} latest is told the newest game that can be played on
 */
export function savedGames(latest) {
  const element = h("div", { class: "shelves stack" });
  async function refresh() {
    try {
      const tables = await myTables();
      const finished = tables.filter(({ status }) => status === "over");
      const unfinished = tables.filter(({ status }) => status !== "over");
      latest(unfinished.find(({ status }) => status !== "damaged"));
      fill(element, shelf("Keep playing", unfinished, refresh), shelf("Finished games", finished, refresh));
    } catch (error) {
      toastError(error);
    }
  }
  refresh();
  return element;
}
