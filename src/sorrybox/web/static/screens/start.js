/** The start screen: the two games, a row of tiles, and this browser's tables. */

import { shakinCover, ubuildCover, wordmark } from "../art/covers.js";
import { icon } from "../art/icons.js";
import { TILE_PICTURES } from "../art/tiles.js";
import { extend } from "../extensions.js";
import { languageButton, readAloudButton } from "../language/buttons.js";
import { parts, t } from "../lib/catalogue.js";
import { fill, h, loadStyles } from "../lib/dom.js";
import { GAMES } from "../lib/games.js";
import { openDialog } from "../lib/messages.js";
import { openRecord } from "../lib/tables.js";
import { fileButton } from "../lib/widgets.js";
import { savedGames } from "./saved-games.js";

/** @import { GameName } from "../lib/types.js" */

/** The row under the games. Five fit a phone. @type {[picture: keyof typeof TILE_PICTURES, label: string, href: string][]} */
const TILES = [
  // To get better
  ["learn", t("learn.title"), "#/learn"],
  ["puzzles", t("puzzle.title"), "#/puzzles"],

  // To build
  ["workshop", t("page.workshop"), "#/workshop"],

  // Around the table
  ["box", t("box.tile"), "#/box"],
  ["family", t("family.title"), "#/family"],
];

/** @param {(typeof TILES)[number]} tile */
const tile = ([name, label, href]) =>
  h("a", { class: `tile ${name}-tile`, href }, TILE_PICTURES[name](), label);

/** @param {GameName} game @param {SVGElement} cover */
function gameCard(game, cover) {
  const { title, blurb } = GAMES[game];
  const words = h("div", {}, h("h2", {}, title), h("p", { class: "soft" }, blurb));
  const play = h("span", { class: "button primary square" }, icon("play"));
  return h("a", { class: "card game-card", href: `#/new/${game}` }, cover, h("div", {}, words, play));
}

/** The cause may be long and name a line to mend, so it stays until it is closed. @param {File} file @param {Error} error */
function refuse(file, error) {
  openDialog(
    t("page.file_not_opened"),
    h("p", {}, parts("page.not_a_record", { file: h("bdi", {}, file.name) })),
    h("p", { class: "soft", role: "alert" }, error.message),
  );
}

/** @param {HTMLElement} root @param {import("../lib/router.js").Visit} visit */
export async function show(root, { signal }) {
  await loadStyles("css/start.css");
  const open = fileButton(t("page.open_record"), (file) =>
    openRecord(file).catch((error) => refuse(file, error)),
  );
  const paste = h("a", { class: "button", href: "#/game" }, icon("link"), t("send.open"));
  const tagline = h("p", { class: "soft" }, t("page.tagline"));
  const greeting = h("div", { class: "greeting" }, tagline);
  const offer = (/** @type {{id: string} | undefined} */ table, yourTurn = "") => {
    const label = h("span", {}, yourTurn || t("page.continue_last"));
    const look = `button ${yourTurn && "primary"}`;
    fill(
      greeting,
      table ? h("a", { class: look, href: `#/table/${table.id}` }, label, icon("next")) : tagline,
    );
  };
  const saved = savedGames(offer, signal);
  const extras = extend("start", { offer }, signal);
  const corner = h("div", { class: "corner" }, readAloudButton(signal), languageButton());
  root.className = "page start";
  fill(
    root,
    h("header", {}, wordmark(), corner, greeting),
    h(
      "nav",
      { "aria-label": t("page.games") },
      gameCard("shakin", shakinCover()),
      gameCard("ubuild", ubuildCover()),
      h("div", { class: "tile-row" }, TILES.map(tile)),
    ),
    saved,
    h(
      "footer",
      { class: "stack" },
      h("div", { class: "row" }, open, paste),
      extras,
      h("p", { class: "soft" }, t("page.unofficial")),
    ),
  );
}
