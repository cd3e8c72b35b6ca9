/** A player's name tag: colour, name, presence and how far they have come. */

import { badge } from "../art/colors.js";
import { icon } from "../art/icons.js";
import { pawnPicture } from "../art/pawn.js";
import { say, t } from "../lib/catalogue.js";
import { fill, h } from "../lib/dom.js";
import { botFace } from "../lib/opponents.js";

/** @import { Seat } from "../lib/types.js" */

/** Who plays a seat, in a few words. @param {Seat} seat */
export function seatStatus({ kind, bot, present, program }) {
  if (kind === "open") return t("page.open_seat");
  if (kind === "link") return t("send.status");
  if (kind === "bot") return t(`seating.bot.${bot}`);
  if (bot) return t("page.standing_in");
  if (program) return t("position.own_bot");
  return present ? t("page.here") : t("page.away");
}

/** @param {Seat} seat */
const faceOf = ({ kind, bot }) => (kind === "bot" && bot ? botFace(bot) : null);

export class Chip {
  #who = h("div", { class: "who" });
  /** The board fills this with the player's progress. */
  progress = h("div", { class: "progress" });

  /** @param {Seat} seat */
  constructor(seat) {
    this.seat = seat;
    const badges = h("div", { class: "badges" }, seat.colors.map(badge));
    this.element = h("div", { class: `chip ${seat.color}`, role: "group" }, badges, this.#who, this.progress);
    this.update({ ...seat, present: true });
  }

  /** The player, large. */
  portrait() {
    return faceOf(this.seat) ?? pawnPicture(this.seat.color);
  }

  /** @param {Seat} seat */
  update(seat) {
    this.seat = seat;
    const byLink = seat.kind === "link";
    const away = seat.kind !== "bot" && !byLink && !seat.present;
    this.element.classList.toggle("away", away);
    const facts = { name: seat.name, colors: seat.colors, status: seatStatus(seat) };
    this.element.title = t("page.chip_title", facts);
    this.element.setAttribute("aria-label", t("page.chip_label", facts));
    fill(
      this.#who,
      h("bdi", { class: "one-line" }, say(seat.name)),
      faceOf(seat) ?? ((seat.bot || seat.program) && icon("bot")),
      byLink && icon("link"),
      away && icon("offline"),
    );
  }
}
