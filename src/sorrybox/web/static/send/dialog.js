/** "Send this game": its link, to share or copy, and who plays by link. */
import { t } from "../lib/catalogue.js";
import { fill, h } from "../lib/dom.js";
import { linkOffer } from "../lib/link-offer.js";
import { closing, openDialog, toastError } from "../lib/messages.js";
import { toggle } from "../lib/widgets.js";

/** @import { GameLink, Table } from "../lib/types.js" */
/** @import { Session } from "../table/session.js" */

/** @param {Table} table */
function purpose({ player, seats }) {
  if (player === null) return t("send.over");
  return seats[player].kind === "link" ? t("send.to", { name: seats[player].name }) : t("send.to_anyone");
}

/** @param {string} explanation @param {GameLink} link */
export function offerGameLink(explanation, { url, reach }) {
  return [
    h("p", {}, explanation),
    ...linkOffer(url, t("send.link")),
    reach !== "anywhere" && h("p", { class: "aside" }, t(`send.reach.${reach}`)),
  ];
}

/** @param {Session} session */
function seatSwitches(session) {
  const { seats, winner } = session.table;
  const switches = seats.map(({ kind }, seat) => {
    const change = (/** @type {boolean} */ by_link) =>
      session.call("play_by_link", { seat, by_link }).catch(toastError);
    return (
      (kind === "link" || session.owns(seat)) && toggle(session.names[seat], "", kind === "link", change)
    );
  });
  if (winner !== null || !switches.some(Boolean)) return null;
  const open = seats.every(({ kind }) => kind !== "link");
  return h("details", { open }, h("summary", {}, t("send.who")), switches);
}

/** @param {Session} session */
export function openSending(session) {
  const link = h("div", { class: "stack" });
  const trust = h("p", { class: "soft" }, t("send.trust"));
  const signal = closing(openDialog(t("send.title"), link, trust, seatSwitches(session)));
  let making = false;
  let shown = -1;

  /** One call at a time, however fast bots play, until the link is that of the table as it stands. */
  async function refresh() {
    if (making) return;
    making = true;
    while (shown !== session.table.revision && !signal.aborted) {
      const { table } = session;
      shown = table.revision;
      link.inert = true;
      const content = await session.call("game_link", { page: location.origin + location.pathname }).then(
        (made) => offerGameLink(purpose(table), made),
        (error) => h("p", { class: "aside", role: "status" }, error.message),
      );
      fill(link, content).inert = false;
    }
    making = false;
  }
  session.watch(refresh, signal);
}
