/** The set-up screen's players. */

import { COLORS } from "../art/colors.js";
import { pawnPicture } from "../art/pawn.js";
import { t } from "../lib/catalogue.js";
import { fill, h, set } from "../lib/dom.js";
import { facePicker } from "../lib/household.js";
import { toastError } from "../lib/messages.js";
import { botFace, botName } from "../lib/opponents.js";
import { segments } from "../lib/widgets.js";
import { orderOfPlay, sharedNames, usualName } from "./line-up.js";
import { isBot, NO_HELP, tidy, USUAL_BOT } from "./plan.js";

/** @import { Defaults, GameName } from "../lib/types.js" */
/** @import { Plan, PlannedSeat } from "./plan.js" */

/** Who has taken a seat by default, in this release or the first. */
const DEFAULT_BOTS = [USUAL_BOT, "easy"];

/**
 * @param {string} label
 * @param {string[][]} options values with their labels
 * @param {string} chosen
 * @param {(value: any) => void} change
 */
function menu(label, options, chosen, change) {
  const items = options.map(([value, text]) => h("option", { value, selected: value === chosen }, text));
  const select = h("select", { class: "field", "aria-label": label }, items);
  select.addEventListener("change", () => change(select.value));
  return select;
}

/**
 * A bot's face, which opens the ladder.
 * @param {GameName} game
 * @param {Plan} plan
 * @param {string} bot
 * @param {{number: number}} player
 * @param {(bot: string) => void} choose
 */
function faceButton(game, plan, bot, player, choose) {
  const label = t("ladder.change", { ...player, name: botName(bot) });
  const person = () => plan.seats.find(({ kind }) => kind === "human");
  const onclick = () =>
    import("../ladder/picker.js")
      .then(({ openPicker }) => openPicker(game, bot, person()?.name ?? "", choose))
      .catch(toastError);
  const attributes = { type: "button", class: "button opponent", "aria-label": label, title: label, onclick };
  return h("button", attributes, botFace(bot));
}

/**
 * @param {GameName} game
 * @param {Plan} plan edited in place
 * @param {Defaults} defaults
 * @param {() => void} changed
 * @param {{peopleOnly?: boolean}} how
 */
export function seatEditor(game, plan, defaults, changed, { peopleOnly = false } = {}) {
  const list = h("ol", { class: "plain-list stack" });
  const [warnings, order] = [h("div", { class: "stack", role: "status" }), h("div")];
  /** The seats whose menu has been used. @type {Set<number>} */
  const decided = new Set();
  const kinds = [
    ["human", t("seating.person")],
    ["open", t("seating.friend")],
    ["link", t("send.kind")],
    ["bot", t("ladder.kind")],
  ];
  const colors = COLORS.map((color) => [color, t(`seating.emblem.${color}`)]);

  /** @param {PlannedSeat} seat */
  function placeholder(seat) {
    if (isBot(seat)) return usualName(seat, plan);
    return t(seat.kind === "open" ? "seating.friend_name" : "seating.name");
  }

  /** @param {PlannedSeat} seat @param {number} index */
  function row(seat, index) {
    const player = { number: index + 1 };
    /** @param {Partial<PlannedSeat>} change */
    function edit(change) {
      Object.assign(seat, change);
      tidy(plan, index);
      changed();
    }
    const name = h("input", {
      class: "field name",
      "aria-label": t("seating.name_of", player),
      value: seat.kind === "open" ? "" : seat.name,
      disabled: seat.kind === "open",
      maxlength: defaults.name_length,
      autocomplete: "off",
    });
    /** @param {string} kind */
    function decide(kind) {
      decided.add(index);
      edit({ kind });
    }
    const kind = menu(t("seating.kind_of", player), kinds, isBot(seat) ? "bot" : seat.kind, (kind) =>
      decide(kind === "bot" ? USUAL_BOT : kind),
    );
    const face = isBot(seat) ? faceButton(game, plan, seat.kind, player, decide) : null;
    name.addEventListener("input", () => {
      // Whoever types "Nana" into a seat that was a bot only by default means Nana to play.
      if (!seat.name && DEFAULT_BOTS.includes(seat.kind) && !decided.has(index)) {
        kind.value = seat.kind = "human";
        face?.remove();
      }
      seat.name = name.value;
      comment();
    });
    const youngest = h("input", {
      type: "radio",
      name: "youngest",
      "aria-label": t("seating.is_youngest", player),
      checked: plan.youngest === index,
      onchange() {
        plan.youngest = index;
        comment();
      },
    });
    const color = menu(t("seating.color_of", player), colors, seat.color, (color) => edit({ color }));
    const faces = () =>
      facePicker({
        chosen: () => (seat.kind === "human" ? seat.name : ""),
        taken: () => plan.seats.filter(({ kind }) => kind === "human").map(({ name }) => name),
        // Whoever sits down in another's place doesn't inherit their help.
        choose: (name) =>
          edit({ kind: "human", name, ...((isBot(seat) || (seat.name && seat.name !== name)) && NO_HELP) }),
      });
    return h(
      "li",
      { class: `planned ${seat.color}` },
      h("div", { class: "color" }, pawnPicture(seat.color), color),
      h("div", { class: "naming" }, name, face),
      !peopleOnly && kind,
      h("label", { class: "youngest" }, youngest, t("seating.youngest")),
      (seat.kind === "human" || (isBot(seat) && !decided.has(index))) && faces(),
    );
  }

  function comment() {
    list.querySelectorAll(".name").forEach((name, index) => {
      set(name, { placeholder: placeholder(plan.seats[index]) });
    });
    const shared = sharedNames(plan);
    // Left alone while it holds, or a screen reader would repeat it at every key.
    if (shared.map((line) => line.textContent).join("") !== warnings.textContent) fill(warnings, shared);
    fill(order, orderOfPlay(game, plan));
  }

  /** Redraws the rows, keeping the keyboard's place. */
  function refresh() {
    const fields = (/** @type {string} */ tag) => [...list.querySelectorAll(tag)];
    const tag = document.activeElement?.matches("button") ? "button" : "select";
    const focused = fields(tag).indexOf(/** @type {Element} */ (document.activeElement));
    fill(list, plan.seats.map(row));
    /** @type {HTMLElement | undefined} */ (fields(tag)[focused])?.focus();
    comment();
  }

  /** @param {number} players */
  function resize(players) {
    const usual = defaults.games[game].colors;
    const untouched = plan.seats.every(({ color }, index) => color === usual[plan.seats.length][index]);
    plan.seats = usual[players].map((color, index) => {
      const seat = plan.seats[index] ?? { kind: peopleOnly ? "human" : USUAL_BOT, name: "", color };
      return untouched ? { ...seat, color } : seat;
    });
    for (let index = players - 1; index > 0; index--) {
      const free = COLORS.find((color) => plan.seats.every((seat) => seat.color !== color));
      const clash = plan.seats.slice(0, index).some(({ color }) => color === plan.seats[index].color);
      if (clash && free) plan.seats[index].color = free;
    }
    tidy(plan);
    changed();
  }

  /** @type {[number, string][]} */
  const counts = [2, 3, 4].map((players) => [players, t("seating.players", { count: players })]);
  const element = h(
    "section",
    { class: "card stack" },
    h("h2", {}, t("seating.title")),
    segments(t("seating.first"), counts, plan.seats.length, resize),
    h("div", { class: "seating" }, list, warnings, order),
  );
  return { element, refresh };
}
