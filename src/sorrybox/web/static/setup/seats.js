/** The set-up screen's players. */
import { COLORS, SHAPE_NAMES } from "../art/colors.js";
import { pawnPicture } from "../art/pawn.js";
import { capital, fill, h } from "../lib/dom.js";
import { segments } from "../lib/widgets.js";
import { tidy, USUAL_BOT } from "./plan.js";

/** @import { Catalog, GameName } from "../lib/types.js" */
/** @import { Plan, PlannedSeat } from "./plan.js" */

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
 * @param {GameName} game
 * @param {Plan} plan edited in place
 * @param {Catalog} catalog
 * @param {() => void} changed
 */
export function seatEditor(game, plan, catalog, changed) {
  const list = h("ol", { class: "plain-list stack" });
  /** The seats whose menu has been used. @type {Set<number>} */
  const decided = new Set();
  const kinds = [
    ["human", "Person"],
    ["open", "Invite a friend"],
    ...catalog.bots.map((bot) => [bot, `${capital(bot)} bot`]),
  ];
  const colors = COLORS.map((color) => [color, `${capital(color)} ${SHAPE_NAMES[color]}`]);

  /** @param {PlannedSeat} seat @param {number} index */
  function row(seat, index) {
    const player = `Player ${index + 1}`;
    /** @param {Partial<PlannedSeat>} change */
    function edit(change) {
      Object.assign(seat, change);
      tidy(plan, index);
      changed();
    }
    const name = h("input", {
      class: "field name",
      "aria-label": `${player}'s name`,
      placeholder: seat.kind === "open" ? "They type their name" : "Name",
      value: seat.kind === "open" ? "" : seat.name,
      disabled: seat.kind === "open",
      maxlength: catalog.limits.name_length,
      autocomplete: "off",
    });
    const kind = menu(`${player} is`, kinds, seat.kind, (kind) => {
      decided.add(index);
      edit({ kind });
    });
    name.addEventListener("input", () => {
      // Whoever types "Nana" into a seat that was a bot only by default means Nana to play.
      if (!seat.name && seat.kind === USUAL_BOT && !decided.has(index)) kind.value = seat.kind = "human";
      seat.name = name.value;
    });
    const youngest = h("input", {
      type: "radio",
      name: "youngest",
      "aria-label": `${player} is youngest`,
      checked: plan.youngest === index,
      onchange: () => Object.assign(plan, { youngest: index }),
    });
    const color = menu(`${player}'s colour`, colors, seat.color, (color) => edit({ color }));
    return h(
      "li",
      { class: `planned ${seat.color}` },
      h("div", { class: "color" }, pawnPicture(seat.color), color),
      name,
      kind,
      h("label", { class: "youngest" }, youngest, "Youngest"),
    );
  }

  /** Redraws the rows, keeping the keyboard's place. */
  function refresh() {
    const fields = () => [...list.querySelectorAll("select")];
    const focused = fields().indexOf(/** @type {HTMLSelectElement} */ (document.activeElement));
    fill(list, plan.seats.map(row));
    fields()[focused]?.focus();
  }

  /** @param {number} players */
  function resize(players) {
    const usual = catalog.games[game].colors;
    const untouched = plan.seats.every(({ color }, index) => color === usual[plan.seats.length][index]);
    plan.seats = usual[players].map((color, index) => {
      const seat = plan.seats[index] ?? { kind: USUAL_BOT, name: "", color };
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
  const counts = [2, 3, 4].map((players) => [players, `${players} players`]);
  const element = h(
    "section",
    { class: "card stack" },
    h("h2", {}, "Who's playing?"),
    segments("The youngest goes first.", counts, plan.seats.length, resize),
    list,
  );
  return { element, refresh };
}
