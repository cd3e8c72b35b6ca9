/** What the games and their variants are called. */
import { t } from "./catalogue.js";

/** @import { Variant } from "./types.js" */

export const GAMES = {
  shakin: { title: t("game.shakin"), blurb: t("page.shakin_blurb"), rollNow: t("page.shake_the_dice") },
  ubuild: { title: t("game.ubuild"), blurb: t("page.ubuild_blurb"), rollNow: t("page.roll_the_dice") },
};

/** @type {{key: Variant, title: string, blurb: string}[]} */
export const VARIANTS = [
  {
    key: "barricades",
    title: t("page.barricades"),
    blurb: t("page.barricades_blurb"),
  },
  { key: "fast", title: t("page.fast_game"), blurb: t("page.fast_game_blurb") },
  { key: "two_sets", title: t("page.two_sets"), blurb: t("page.two_sets_blurb") },
];
