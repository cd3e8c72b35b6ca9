/** The set-up screen's offer of the lessons, to whoever has neither played nor learnt. */
import { icon } from "../art/icons.js";
import { TILE_PICTURES } from "../art/tiles.js";
import { t } from "../lib/catalogue.js";
import { h } from "../lib/dom.js";
import { progress } from "../lib/progress.js";
import { memoryOf } from "../table/guide-memory.js";

/** @param {"shakin" | "ubuild"} game */
export function lessonOffer(game) {
  const { on, seen } = memoryOf(progress());
  const [firstTip, firstLesson] = game === "shakin" ? ["shake", "shakin"] : ["goal", "leave"];
  if (!on || seen.includes(firstTip) || progress().best("lessons", firstLesson)) return null;
  const picture = TILE_PICTURES.learn();
  picture.style.width = "32px";
  return h("a", { class: "button", href: `#/learn/${firstLesson}` }, picture, t("learn.offer"), icon("next"));
}
