/** The fair game's dialog: each seat's help, the chances that it gives, and "Even it out". */
import { t } from "../lib/catalogue.js";
import { fill, h, loadStyles, set } from "../lib/dom.js";
import { openDialog } from "../lib/messages.js";
import { sleep } from "../lib/motion.js";
import { call } from "../lib/transport.js";
import { button } from "../lib/widgets.js";
import { wishFor } from "../setup/plan.js";
import { diceSection } from "./dice.js";
import { startPicture } from "./picture.js";
import { whatIsKnown } from "./results.js";
import { seatHelp, setHeadStart } from "./seat.js";

/** @import { GameName, Odds } from "../lib/types.js" */
/** @import { Equipment } from "../setup/help.js" */
/** @import { Plan } from "../setup/plan.js" */

/** A slider's next nudge comes within this time, and makes the last one's chances needless. */
const SETTLE_MS = 150;
/** Chances this near to an equal share are called even. */
const EVEN = 0.05;

/** @param {GameName} game @param {Plan} plan edited in place @param {Equipment} equipment @param {() => void} closed */
export async function openFair(game, plan, equipment, closed) {
  const [dice] = await Promise.all([
    game === "ubuild" && diceSection(equipment, () => ask()),
    loadStyles("fair/fair.css"),
  ]);
  if (document.querySelector(".fair-game")) return; // A second tap came while that loaded.
  const seats = plan.seats.map((seat) => seatHelp(game, plan, seat, () => ask()));
  const [picture, bar] = [h("div", { hidden: game !== "ubuild" }), h("div", { class: "shares" })];
  const verdict = h("p", { class: "verdict-line", role: "status" });
  let asking = new AbortController();

  /** @param {Odds} odds */
  function show(odds) {
    const mine = plan.seats.map(({ color }) => odds.seats.filter((seat) => seat.color === color)[0]);
    mine.forEach((found, index) => {
      setHeadStart(plan.seats[index], game, found.head_start);
      seats[index].show(found);
    });
    const shares = mine.map(({ color, chance }) => {
      const share = h("span", { class: color });
      share.style.flexGrow = String(chance);
      return share;
    });
    fill(bar, shares);
    if ("pawns" in odds.view) fill(picture, startPicture(equipment.design.maze, odds.view));
    const chances = mine.map(({ chance }) => chance);
    const isEven = chances.every((chance) => Math.abs(chance - 1 / chances.length) <= EVEN);
    const { name } = seats[chances.indexOf(Math.max(...chances))];
    fill(verdict, isEven ? t("fair.even") : t("fair.favourite", { name }));
  }

  async function ask(even_out = false) {
    asking.abort();
    asking = new AbortController();
    const { signal } = asking;
    set(dialog, { "data-working": true });
    fill(verdict, t("fair.working"));
    try {
      const [known] = await Promise.all([whatIsKnown(game, plan), sleep(SETTLE_MS)]);
      show(await call("odds", { ...wishFor(game, plan, equipment.design), ...known, even_out }, { signal }));
    } catch (error) {
      if (signal.aborted) return;
      fill(verdict, /** @type {Error} */ (error).message);
    }
    set(dialog, { "data-working": false });
  }

  const evenOut = button(t("fair.even_out"), () => ask(true), { icon: "sparkle", kind: "primary" });
  const dialog = openDialog(
    t("fair.title"),
    h("div", { class: "outlook" }, picture, h("div", { class: "stack" }, evenOut, bar, verdict)),
    game === "shakin" && h("p", { class: "aside" }, t("fair.all_luck")),
    h("div", { class: "seat-helps" }, ...seats.map(({ element }) => element)),
    dice,
    h("p", { class: "soft" }, t("fair.about")),
    button(t("fair.done"), () => dialog.close(), { kind: "primary" }),
  );
  dialog.classList.add("fair-game");
  dialog.addEventListener("close", () => {
    asking.abort();
    closed();
  });
  ask();
}
