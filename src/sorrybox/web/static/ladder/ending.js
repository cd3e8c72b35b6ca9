/** On the end screen: a win over an opponent of the ladder is kept, and the next one suggested. */
import { icon } from "../art/icons.js";
import { t } from "../lib/catalogue.js";
import { h, loadStyles } from "../lib/dom.js";
import { botFace, botName, LADDER } from "../lib/opponents.js";
import { progressAt } from "../lib/progress.js";

/** @import { Session } from "../table/session.js" */

/** @param {HTMLElement} slot @param {{session: Session}} context */
export async function mount(slot, { session: { table, me } }) {
  const rungs = table.seats.map(({ kind, bot }) => (kind === "bot" ? LADDER.indexOf(bot ?? "") : -1));
  const [rung, winner] = [Math.max(...rungs), table.winner ?? 0];
  if (rung < 0 || !me.seats.length || table.is_copy) return;
  if (table.game === "shakin") {
    if (rungs[winner] >= 0) slot.append(h("p", { class: "soft" }, t("ladder.all_luck")));
    return;
  }
  // A stand-in's win is not the player's own, and a head start is no step up the ladder.
  if (!me.seats.includes(winner) || table.seats[winner].bot || table.start) return;
  progressAt(table, winner).raise("ladder", LADDER[rung]);
  const next = LADDER[rung + 1];
  if (!next) return slot.append(h("p", {}, t("ladder.top", { name: botName(LADDER[rung]) })));
  await loadStyles("ladder/ladder.css");
  const link = { class: "button next-opponent", href: `#/new/ubuild?opponent=${next}` };
  slot.append(h("a", link, botFace(next), t("ladder.next", { name: botName(next) }), icon("next")));
}
