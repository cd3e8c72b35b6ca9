/** The map at `#/puzzles?grade=N`, a puzzle at `#/puzzles/ID`, and the day's at `#/puzzles/today`. */
import { t } from "../lib/catalogue.js";
import { loadStyles } from "../lib/dom.js";
import { go } from "../lib/router.js";
import { call } from "../lib/transport.js";
import { Trail } from "./trail.js";

/** @param {HTMLElement} root @param {import("../lib/router.js").Visit} visit */
export async function show(root, { path: [name], query, signal }) {
  const [{ puzzles }] = await Promise.all([
    call("puzzles", {}, { signal }),
    loadStyles("puzzles/puzzles.css"),
  ]);
  const trail = new Trail(puzzles);
  if (name === "today") return go(`/puzzles/${trail.ofTheDay().id}`, { replace: true });
  // A link that is typed or pasted may gain capitals, or the sentence's full stop.
  const puzzle = name ? trail.find(name.toLowerCase().replace(/\W+$/, "")) : undefined;
  if (puzzle) return (await import("./playing.js")).playPuzzle(root, trail, puzzle, signal);
  const { showMap } = await import("./map.js");
  showMap(root, trail, Number(query.get("grade")), name ? t("puzzle.unknown") : "", signal);
}
