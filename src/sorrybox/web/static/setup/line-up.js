/** What a plan's players will be called, and the order in which they will play. */
import { badge } from "../art/colors.js";
import { t } from "../lib/catalogue.js";
import { h } from "../lib/dom.js";
import { botName, LADDER } from "../lib/opponents.js";
import { inTurnOrder, isBot, typedName } from "./plan.js";

/** @import { GameName } from "../lib/types.js" */
/** @import { Plan, PlannedSeat } from "./plan.js" */

/** What a seat is called when no name is typed. @param {PlannedSeat} seat @param {Plan} plan */
export function usualName(seat, { seats }) {
  const { kind, color } = seat;
  if (!LADDER.includes(kind)) return t(isBot(seat) ? "name.bot" : "name.person", { color });
  const hasTwin = seats.some((other) => other !== seat && other.kind === kind);
  return hasTwin ? t("name.twin", { name: botName(kind), color }) : botName(kind);
}

/** @param {PlannedSeat} seat @param {Plan} plan */
export const nameAtTable = (seat, plan) => typedName(seat) ?? usualName(seat, plan);

/** The order of play from the youngest on, where there is more than one. @param {GameName} game @param {Plan} plan */
export function orderOfPlay(game, plan) {
  if (plan.seats.length < 3) return null;
  const players = inTurnOrder(game, plan).map((seat) =>
    h("li", {}, badge(seat.color), h("bdi", {}, nameAtTable(seat, plan))),
  );
  const order = h("ol", { class: "plain-list row", "aria-label": t("seating.order") }, players);
  return h("div", { class: "order" }, h("p", { class: "soft" }, t("seating.to_the_left")), order);
}

/** A warning for each name that several players share. @param {Plan} plan */
export function sharedNames(plan) {
  const names = plan.seats.map((seat) => nameAtTable(seat, plan));
  const spelled = names.map((name) => name.normalize("NFKC").toLowerCase().replace(/\s+/g, " "));
  const isShared = (/** @type {string} */ name, /** @type {number} */ index) =>
    spelled.indexOf(name) === index && spelled.lastIndexOf(name) > index;
  return names
    .filter((_, index) => isShared(spelled[index], index))
    .map((name) => h("p", { class: "aside" }, t("seating.shared_name", { name })));
}
