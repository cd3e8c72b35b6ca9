/** The start screen: the two games, the workshop, and this browser's tables. */

import { brickHeap, shakinCover, ubuildCover, wordmark } from "../art/covers.js";
import { icon } from "../art/icons.js";
import { extend } from "../extensions.js";
import { parts, t } from "../lib/catalogue.js";
import { fill, h, loadStyles } from "../lib/dom.js";
import { GAMES } from "../lib/games.js";
import { openDialog } from "../lib/messages.js";
import { openRecord } from "../lib/tables.js";
import { fileButton } from "../lib/widgets.js";
import { savedGames } from "./saved-games.js";

/** @import { GameName } from "../lib/types.js" */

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
  const workshop = h(
    "a",
    { class: "card workshop-card", href: "#/workshop" },
    brickHeap(),
    h("div", {}, h("h2", {}, t("page.workshop")), h("p", { class: "soft" }, t("page.workshop_blurb"))),
    icon("next"),
  );
  const open = fileButton(t("page.open_record"), (file) =>
    openRecord(file).catch((error) => refuse(file, error)),
  );
  const paste = h("a", { class: "button", href: "#/game" }, icon("link"), t("send.open"));
  const tagline = h("p", { class: "soft" }, t("page.tagline"));
  const greeting = h("div", { class: "greeting" }, tagline);
  const offer = (/** @type {{id: string} | undefined} */ table) => {
    const resume =
      table &&
      h("a", { class: "button", href: `#/table/${table.id}` }, t("page.continue_last"), icon("next"));
    fill(greeting, resume ?? tagline);
  };
  const saved = savedGames(offer, signal);
  const extras = extend("start", { offer }, signal);
  root.className = "page start";
  fill(
    root,
    h("header", {}, wordmark(), greeting),
    h(
      "nav",
      { "aria-label": t("page.games") },
      gameCard("shakin", shakinCover()),
      gameCard("ubuild", ubuildCover()),
      workshop,
    ),
    saved,
    h("footer", { class: "stack" }, open, paste, extras, h("p", { class: "soft" }, t("page.unofficial"))),
  );
}
