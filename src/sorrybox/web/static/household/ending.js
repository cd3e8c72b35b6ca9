/** The end screen's row: the running score of a series, and the way to the family's podium. */
import { badge } from "../art/colors.js";
import { icon } from "../art/icons.js";
import { t } from "../lib/catalogue.js";
import { h, loadStyles } from "../lib/dom.js";
import { members } from "../lib/household.js";
import { patiently } from "../lib/transport.js";

/** @param {HTMLElement} slot @param {{session: import("../table/session.js").Session}} context @param {AbortSignal} signal */
export async function mount(slot, { session }, signal) {
  const { wins } = await patiently(() => session.call("series", {}, { signal }), signal);
  const isSeries = wins.reduce((sum, each) => sum + each) > 1;
  if (!isSeries && !members().length) return;
  await loadStyles("household/faces.css");
  const scores = session.table.seats.map(({ name, color }, seat) =>
    h(
      "span",
      { role: "img", "aria-label": t("family.wins_of", { name, count: wins[seat] }) },
      badge(color),
      h("strong", {}, wins[seat]),
    ),
  );
  const podium = h("a", { class: "button quiet", href: "#/family" }, icon("trophy"), t("family.podium"));
  const series = isSeries && h("p", { class: "row" }, t("family.series"), scores);
  slot.append(h("div", { class: "series" }, series, members().length > 0 && podium));
}
