/** Playing with the real box: the set-up, or the game that is under way. */
import { stayAwake } from "../lib/awake.js";
import { t } from "../lib/catalogue.js";
import { loadStyles } from "../lib/dom.js";
import { PACES, setPace } from "../lib/motion.js";
import { setTitle } from "../lib/router.js";
import { keptGame } from "./game.js";
import { sendResults } from "./results.js";

/** @import { BoxGame } from "./game.js" */

/**
 * What each part of this screen is handed.
 * @typedef {object} Showing
 * @property {HTMLElement} root
 * @property {AbortSignal} signal aborted when the part is no longer shown
 * @property {(game: BoxGame | null) => void} begin goes on to another game, or with null to the set-up
 */

const PLAY = { shakin: () => import("./shakin.js"), ubuild: () => import("./ubuild.js") };

/** @param {HTMLElement} root @param {import("../lib/router.js").Visit} visit */
export async function show(root, { signal }) {
  await loadStyles("css/table.css", "css/seats.css", "css/dialogs.css", "box/box.css");
  setTitle(t("box.title"));
  setPace(PACES.normal);
  sendResults(signal);
  // Each round shows what is kept, until that is replaced here or in another tab.
  while (!signal.aborted) {
    const part = new AbortController();
    const over = new Promise((resolve) => part.signal.addEventListener("abort", resolve));
    const [game, whileShown] = [keptGame.get(), { signal: part.signal }];
    /** @type {Showing["begin"]} */
    function begin(next) {
      keptGame.set(next);
      part.abort();
    }
    signal.addEventListener("abort", () => part.abort(), whileShown);
    const isReplaced = () => JSON.stringify(keptGame.get()) !== JSON.stringify(game);
    addEventListener("storage", () => isReplaced() && part.abort(), whileShown);
    const showing = { root, signal: part.signal, begin };
    if (game) {
      stayAwake(part.signal);
      await (await PLAY[game.game]()).play(game, showing);
    } else await (await import("./setup.js")).setUp(showing);
    await over;
    if (!signal.aborted) for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  }
}
