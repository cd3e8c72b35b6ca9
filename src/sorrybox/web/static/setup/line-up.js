/** What a plan's players will be called, and the order in which they will play. */
import { badge } from "../art/colors.js";
import { t } from "../lib/catalogue.js";
import { h } from "../lib/dom.js";
import { botName, LADDER } from "../lib/opponents.js";
import { inTurnOrder, isBot, typedName } from "./plan.js";

/** @import { GameName } from "../lib/types.js" */
/** @import { Plan, PlannedSeat } from "./plan.js" */

/** What a seat is called when no name is typed. @param {PlannedSeat} seat @param {PlannedSeat[]} seats */
export function usualName(seat, seats) {
  const { kind, color } = seat;
  if (!LADDER.includes(kind)) return t(isBot(seat) ? "name.bot" : "name.person", { color });
  const hasTwin = seats.some((other) => other !== seat && other.kind === kind);
  return hasTwin ? t("name.twin", { name: botName(kind), color }) : botName(kind);
}

/** It takes the arguments of a `map` over the seats. @param {PlannedSeat} seat @param {number} _ @param {PlannedSeat[]} seats */
export const nameAtTable = (seat, _, seats) => typedName(seat) ?? usualName(seat, seats);

/** The order of play from the youngest on, where there is more than one. @param {GameName} game @param {Plan} plan */
export function orderOfPlay(game, plan) {
  const { seats, youngest } = inTurnOrder(game, plan);
  if (seats.length < 3) return null;
  const players = [...seats.slice(youngest), ...seats.slice(0, youngest)].map((seat, index) =>
    h("li", {}, badge(seat.color), h("bdi", {}, nameAtTable(seat, index, seats))),
  );
  const order = h("ol", { class: "plain-list row", "aria-label": t("seating.order") }, players);
  return h("div", { class: "order" }, h("p", { class: "soft" }, t("seating.to_the_left")), order);
}

/** A warning for each name that several players share. @param {Plan} plan */
export function sharedNames({ seats }) {
  const names = seats.map(nameAtTable);
  const spelled = names.map((name) => name.normalize("NFKC").toLowerCase().replace(/\s+/g, " "));
  const isShared = (/** @type {string} */ name, /** @type {number} */ index) =>
    spelled.indexOf(name) === index && spelled.lastIndexOf(name) > index;
  return names
    .filter((_, index) => isShared(spelled[index], index))
    .map((name) => h("p", { class: "aside" }, t("seating.shared_name", { name })));
}
