/** Where it is your turn, and keeping the start screen's list of games current. */
import { t } from "../lib/catalogue.js";
import { household } from "../lib/household.js";
import { toastError } from "../lib/messages.js";
import { isApp } from "../lib/platform.js";
import { setTitle } from "../lib/router.js";
import { announce } from "../lib/speech.js";
import { myTables } from "../lib/tables.js";
import { patiently } from "../lib/transport.js";

/** @import { Summary } from "../lib/types.js" */

const ASK_EVERY_MS = 5000;
const WHILE_HIDDEN_MS = 30_000;

/** Whether another person waits for this device. Bots are patient. @param {Summary} table */
const isAwaited = ({ your_turn, elsewhere }) => your_turn && elsewhere.length > 0;

/** @param {Summary[]} tables */
export const awaitedFirst = (tables) => [...tables].sort((a, b) => +isAwaited(b) - +isAwaited(a));

/** "Your turn with Bo", or nothing if nobody waits. @param {Summary | undefined} table */
export const callToPlay = (table) =>
  table && isAwaited(table)
    ? t("turns.yours_with", { names: table.elsewhere.map((seat) => table.seats[seat].name) })
    : "";

/** Whether another device can move, sit down or start a rematch there. @param {Summary} table */
const isShared = ({ status, seats, elsewhere }) =>
  status === "waiting" || elsewhere.some((seat) => seats[seat].kind !== "link");

/** @param {Summary} table */
const isBotsTurn = ({ seats, player, your_turn }) =>
  player !== null && !your_turn && seats[player].kind !== "link";

/**
 * Draws this browser's tables now, and again whenever they have changed. Returns a way to ask at once.
 * It asks rather than watches, since watching a table would count as being there.
 * @param {(tables: Summary[]) => void} draw
 * @param {(error: Error) => void} waiting is told while the service is away
 * @param {AbortSignal} signal
 */
export function followTables(draw, waiting, signal) {
  let drawn = "";
  let timer = 0;
  let asked = 0;
  /** @type {Set<string> | undefined} */
  let awaited;

  /** @param {Summary[]} tables */
  function tell(tables) {
    const fresh = awaited && tables.find(({ id }) => !awaited?.has(id));
    if (fresh) announce(callToPlay(fresh));
    awaited = new Set(tables.map(({ id }) => id));
    setTitle(tables.length ? t("page.your_turn") : "");
  }
  /** @param {Error} error */
  function away(error) {
    drawn = "";
    waiting(error);
  }
  const later = () => (timer = setTimeout(refresh, document.hidden ? WHILE_HIDDEN_MS : ASK_EVERY_MS));

  async function refresh() {
    clearTimeout(timer);
    const number = ++asked;
    const isStale = () => signal.aborted || number !== asked;
    try {
      const tables = await patiently(myTables, signal, away);
      if (isStale()) return;
      const text = JSON.stringify(tables);
      const hasChanged = text !== drawn;
      drawn = text;
      if (hasChanged) {
        draw(tables);
        tell(tables.filter(isAwaited));
      }
      // A family's other devices start games, and a bot plays on for a moment after its table is left.
      if ((household() && !isApp) || tables.some(isShared) || (hasChanged && tables.some(isBotsTurn)))
        later();
    } catch (error) {
      if (isStale()) return;
      if (drawn) later();
      else toastError(error);
    }
  }
  document.addEventListener("visibilitychange", () => document.hidden || refresh(), { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));
  refresh();
  return refresh;
}

/** Draws again, and gives the focus back to the same control of the same game. @param {() => void} draw */
export function keepingFocus(draw) {
  const controlsIn = (/** @type {Element | null | undefined} */ place) =>
    /** @type {HTMLElement[]} */ ([...(place?.querySelectorAll("a, button") ?? [])]);
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const place = /** @type {HTMLElement | null | undefined} */ (focused?.closest("[data-game], .greeting"));
  const index = focused ? controlsIn(place).indexOf(focused) : -1;
  draw();
  const again = place?.isConnected ? place : document.querySelector(`[data-game="${place?.dataset.game}"]`);
  controlsIn(again)[index]?.focus({ preventScroll: true });
}
