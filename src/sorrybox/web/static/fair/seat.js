/** One seat's part of the fair game's dialog. */
import { badge } from "../art/colors.js";
import { t } from "../lib/catalogue.js";
import { fill, h, set } from "../lib/dom.js";
import { botName, LADDER } from "../lib/opponents.js";
import { toggle } from "../lib/widgets.js";
import { nameAtTable } from "../setup/line-up.js";
import { helpOf, isBot } from "../setup/plan.js";

/** @import { GameName, SeatOdds } from "../lib/types.js" */
/** @import { Plan, PlannedSeat } from "../setup/plan.js" */

/** @param {PlannedSeat} seat @param {GameName} game @param {number} steps */
export function setHeadStart(seat, game, steps) {
  seat.head_starts = { ...seat.head_starts, [game]: steps };
}

/** @param {string} bot */
const levelName = (bot) => t("fair.level", { name: botName(bot), level: LADDER.indexOf(bot) + 1 });

/**
 * @param {GameName} game
 * @param {Plan} plan
 * @param {PlannedSeat} seat edited in place
 * @param {() => void} changed called when the chances have changed
 */
export function seatHelp(game, plan, seat, changed) {
  const name = nameAtTable(seat, plan);
  const [chance, steps, guessed] = [h("span", { class: "chance" }), h("span"), h("option", { value: "" })];
  const { head_start, hints, slow_claw } = helpOf(game, plan, seat);
  const slider = h("input", { type: "range", min: 0, max: head_start, value: head_start, disabled: true });
  const count = () => fill(steps, t(`fair.head_start.${game}`, { count: slider.valueAsNumber }));
  slider.addEventListener("input", count);
  slider.addEventListener("change", () => {
    setHeadStart(seat, game, slider.valueAsNumber);
    changed();
  });

  const levels = LADDER.map((bot) =>
    h("option", { value: bot, selected: bot === seat.plays_like }, levelName(bot)),
  );
  const like = h("select", { class: "field" }, fill(guessed, t("fair.guess")), levels);
  like.addEventListener("change", () => {
    seat.plays_like = like.value || undefined;
    changed();
  });
  const forPerson = [
    game === "ubuild" && h("label", { class: "plays-like" }, t("fair.plays_like"), like),
    toggle(t("fair.hints"), "", hints, (hints) => Object.assign(seat, { hints })),
    game === "ubuild" &&
      plan.skill &&
      toggle(t("fair.slow_claw"), "", slow_claw, (slow_claw) => Object.assign(seat, { slow_claw })),
  ];

  /** @param {SeatOdds} odds */
  function show(odds) {
    set(slider, { max: odds.longest, disabled: false }).valueAsNumber = odds.head_start;
    count();
    fill(chance, t("fair.chance", { chance: odds.chance }));
    const isGuess = !seat.plays_like && LADDER.includes(odds.plays_like);
    fill(guessed, isGuess ? t("fair.guessed", { name: botName(odds.plays_like) }) : t("fair.guess"));
  }

  count();
  const element = h(
    "div",
    { class: `seat-help ${seat.color}`, role: "group", "aria-label": name },
    h("h3", {}, badge(seat.color), h("bdi", {}, name), chance),
    h("label", { class: "head-start" }, steps, slider),
    !isBot(seat) && forPerson,
  );
  return { element, show, name };
}
