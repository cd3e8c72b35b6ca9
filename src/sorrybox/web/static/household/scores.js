/** The podium, head to head, and the latest games. */
import { facePicture } from "../art/faces.js";
import { icon } from "../art/icons.js";
import { dateAndTime, language, t } from "../lib/catalogue.js";
import { fill, h } from "../lib/dom.js";
import { GAMES } from "../lib/games.js";
import { household } from "../lib/household.js";
import { confirmed, toastError } from "../lib/messages.js";
import { botName } from "../lib/opponents.js";
import { call } from "../lib/transport.js";
import { iconButton, segments } from "../lib/widgets.js";
import { likeness } from "./faces.js";

/** @import { Ranking, Entrant, Result, Scores, Standing } from "../lib/types.js" */

const STEPS = 3;
const LATEST_SHOWN = 5;

/** Which board is shown, for as long as the page lasts. @type {"this_month" | "all_time"} */
let period = "this_month";

/** Another device may have added someone a moment ago. @param {string | undefined} id */
const memberOf = (id) =>
  household()?.members.find((each) => each.id === id) ?? { name: t("family.visitor"), face: "" };

/** @param {Standing} standing */
function step({ member, place }) {
  const brick = h("div", {}, place === 1 && icon("trophy"), h("strong", {}, place));
  return h("li", { class: `place-${Math.min(place, STEPS)}` }, likeness(memberOf(member)), brick);
}

/** @param {(string | false)[]} notes */
const noteLine = (...notes) => h("p", { class: "soft" }, t("family.notes", { notes: notes.filter(Boolean) }));

/** @param {Standing} standing */
function line({ member, won, played, evened, beat_bots }) {
  const { name, face } = memberOf(member);
  const notes = noteLine(
    played > 0 && t("family.played", { count: played }),
    evened > 0 && t("family.evened_wins", { count: evened }),
    beat_bots > 0 && t("family.beat_bots", { count: beat_bots }),
  );
  const words = h("div", {}, h("bdi", {}, name), notes);
  return h("li", {}, facePicture(face), words, h("strong", {}, t("family.wins", { count: won })));
}

/** Each pair that has met, once, with its leader first. @param {Ranking} board */
function duels({ standings, duels }) {
  const between = (/** @type {string} */ winner, /** @type {string} */ loser) =>
    duels.find((each) => each.winner === winner && each.loser === loser) ?? { winner, won: 0, evened: 0 };
  const pairs = standings
    .flatMap(({ member }, index) =>
      standings
        .slice(index + 1)
        .map((other) => [between(member, other.member), between(other.member, member)]),
    )
    .filter(([one, other]) => one.won + other.won > 0)
    .map((pair) => pair.sort((a, b) => b.won - a.won));
  return pairs.map(([one, other]) => {
    const evened = one.evened + other.evened;
    return h(
      "li",
      {},
      likeness(memberOf(one.winner)),
      h("strong", {}, `${one.won} : ${other.won}`),
      likeness(memberOf(other.winner)).reverse(),
      evened > 0 && h("p", { class: "soft" }, t("family.evened_wins", { count: evened })),
    );
  });
}

/** @param {Ranking} board */
function boardOf(board) {
  const top = board.standings.filter(({ won, beat_bots }) => won + beat_bots > 0).slice(0, STEPS);
  const met = duels(board);
  return [
    top.length
      ? h("ol", { class: "plain-list steps" }, top.map(step))
      : h("p", { class: "aside" }, board.games ? t("family.no_wins") : t("family.no_games")),
    board.games > 0 && h("ol", { class: "plain-list standings" }, board.standings.map(line)),
    met.length > 0 && [h("h3", {}, t("family.head_to_head")), h("ul", { class: "plain-list duels" }, met)],
  ];
}

/** @param {Scores} scores */
export function podiumCard(scores) {
  const month = new Date(scores.month).toLocaleDateString(language, { month: "long", timeZone: "UTC" });
  const board = h("div", { class: "stack" }, boardOf(scores[period]));
  /** @type {[typeof period, string][]} */
  const periods = [
    ["this_month", t("family.month", { month })],
    ["all_time", t("family.all_time")],
  ];
  const choice = segments(t("family.podium"), periods, period, (chosen) => {
    period = chosen;
    fill(board, boardOf(scores[period]));
  });
  const full = scores.full && h("p", { class: "aside" }, t("family.scores_full"));
  return h("section", { class: "card stack scores" }, choice, board, full);
}

/** @param {Entrant} entrant */
function nameOf({ member, bot, name }) {
  if (member) return memberOf(member).name;
  return bot ? botName(bot) : name || t("family.visitor");
}

/** @param {Result} result @param {() => unknown} changed */
function resultLine({ id, at, game, seats, winner, evened, box }, changed) {
  const others = seats.filter((_, seat) => seat !== winner).map(nameOf);
  const told = t("family.beat", { name: nameOf(seats[winner]), others });
  const marks = [box && t("family.real_box"), evened && t("family.evened")];
  const notes = noteLine(GAMES[game].title, dateAndTime(at), ...marks);
  async function undo() {
    if (await confirmed(t("family.ask_undo"), told, t("family.undo")))
      await call("undo_box_game", { key: household()?.key ?? "", id }).then(changed, toastError);
  }
  return h("li", {}, h("div", {}, told, notes), box && iconButton("undo", t("family.undo"), undo));
}

/** @param {Scores} scores @param {() => unknown} changed */
export function latestCard({ latest }, changed) {
  const lines = latest.slice(0, LATEST_SHOWN).map((result) => resultLine(result, changed));
  const list = h("ul", { class: "plain-list latest" }, lines);
  return lines.length > 0 && h("section", { class: "card stack" }, h("h2", {}, t("family.latest")), list);
}
