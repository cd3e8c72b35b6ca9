/** A table's screen: the waiting room, then the game, then on to a rematch. */

import { icon } from "../art/icons.js";
import { t } from "../lib/catalogue.js";
import { fill, h, loadStyles } from "../lib/dom.js";
import { setTitle } from "../lib/router.js";
import { sound } from "../lib/sound.js";
import { noteAbsences } from "../table/absences.js";
import { witnessDice } from "../table/fair-dice.js";
import { LiveTable } from "../table/live.js";
import { lobby } from "../table/lobby.js";
import { tellOfSeats } from "../table/people.js";
import { explainArrival, followRematch } from "../table/rematch.js";
import { Session } from "../table/session.js";

/** @import { Visit } from "../lib/router.js" */

/** Resolves once a session meets a condition. @param {Session} session @param {() => unknown} condition */
const until = (session, condition) =>
  new Promise((resolve) => session.watch(() => condition() && resolve(null)));

/** @param {Session} session */
function offlineBanner(session) {
  const banner = h("div", { class: "offline", role: "status" });
  let online = true;
  session.watch(() => {
    if (online !== session.online) fill(banner, !session.online && [icon("offline"), t("page.reconnecting")]);
    online = session.online;
  });
  return banner;
}

/** The first step that came in a link, of those at hand, and the position before it. @param {Session} session @param {string | null} seen */
async function firstUnseen(session, seen) {
  if (seen === null) return null;
  history.replaceState(null, "", `#/table/${session.id}`);
  const step = session.table.events.find(({ index }) => index >= Number(seen));
  return step && { step, view: (await session.call("history", { start: step.index, count: 0 })).view };
}

/** @param {HTMLElement} root @param {Session} session @param {string | null} seen */
async function play(root, session, seen) {
  const banner = offlineBanner(session);
  witnessDice(session);
  tellOfSeats(session);
  noteAbsences(session);
  explainArrival(session);
  followRematch(session);
  const started = () => session.table.status !== "waiting" || session.table.steps > 0;
  if (!started()) {
    const waiting = new AbortController();
    setTitle(t("page.waiting_room"));
    fill(root, banner, lobby(session, waiting.signal));
    await until(session, started);
    waiting.abort();
    sound("turn");
  }
  const [live, unseen] = await Promise.all([LiveTable.load(session), firstUnseen(session, seen)]);
  if (session.signal.aborted) return;
  fill(root, live.stage.element);
  // Over the board, which is of no use meanwhile.
  live.stage.board.element.after(banner);
  if (unseen) live.playback.rewind(unseen.step, unseen.view);
  live.start();
}

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { path: [id], query, signal }) {
  fill(root, h("p", { class: "notice loading", role: "status" }, t("page.setting_table")));
  const [session] = await Promise.all([Session.open(id, signal), loadStyles("css/dialogs.css")]);
  const gone = until(session, () => session.gone).then(() => Promise.reject(new Error(session.gone)));
  await Promise.all([play(root, session, query.get("seen")), gone]);
}
