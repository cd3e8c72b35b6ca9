/** The map: a land for each grade, with a road of puzzles that a pawn works its way along. Nothing is locked. */
import { put } from "../art/covers.js";
import { icon } from "../art/icons.js";
import { pawnPicture } from "../art/pawn.js";
import { star } from "../art/star.js";
import { TILE_PICTURES } from "../art/tiles.js";
import { t } from "../lib/catalogue.js";
import { fill, h, picture, s, set } from "../lib/dom.js";
import { playerSwitch } from "../lib/progress.js";
import { setTitle } from "../lib/router.js";
import { pageHead } from "../lib/widgets.js";
import { LANDS } from "./scenery.js";
import { starRow } from "./stars.js";
import { GRADES, MOST_STARS, nameOf, starsOf } from "./trail.js";

/** @import { Stop, Trail } from "./trail.js" */

/** The road's measures, in units of which a stop is 80 wide. */
const [ACROSS, DOWN, SIDE, TOP, BOTTOM] = [100, 190, 84, 124, 104];
const wide = matchMedia("(min-width: 620px)");

/** @param {Stop[]} stops */
const starsIn = (stops) => stops.reduce((sum, stop) => sum + starsOf(stop), 0);

/** @param {string} name @param {Stop[]} stops */
const withStars = (name, stops) =>
  t("puzzle.with_stars", { name, stars: starsIn(stops), most: MOST_STARS * stops.length });

/** @param {Stop[]} stops */
const tally = (stops) => h("span", { class: "tally" }, star(true), starsIn(stops));

/** The road snakes down the land, and sways a little. @param {number} at @param {number} columns */
function placeOf(at, columns) {
  const [row, along] = [Math.floor(at / columns), at % columns];
  const column = row % 2 ? columns - 1 - along : along;
  return { x: SIDE + column * ACROSS, y: TOP + row * DOWN + 11 * Math.sin(column * 1.4 + row) };
}

/** @param {{x: number, y: number}[]} places @param {number} width */
function roadThrough(places, width) {
  const legs = places.slice(1).map(({ x, y }, at) => {
    const from = places[at];
    const bend = x === from.x ? x + Math.sign(x - width / 2) * 78 : (x + from.x) / 2;
    return `C${bend} ${from.y} ${bend} ${y} ${x} ${y}`;
  });
  return `M${places[0].x} ${places[0].y}${legs.join("")}`;
}

/** Pieces between the road's rows. @param {number} grade @param {number} rows @param {number} columns */
function scenery(grade, rows, columns) {
  const { pieces } = LANDS[grade - 1];
  return Array.from({ length: (rows - 1) * (columns - 1) }, (_, at) => {
    const [row, gap] = [Math.floor(at / (columns - 1)), at % (columns - 1)];
    const piece = (gap + row) % 2 ? pieces[(row + (gap >> 1)) % pieces.length] : null;
    return piece && put(SIDE + (gap + 0.5) * ACROSS, TOP + (row + 0.56) * DOWN, 0, 0.74, piece());
  });
}

/** @param {Stop[]} stops those of one grade */
function land(stops) {
  const [{ grade }] = stops;
  const columns = wide.matches ? 10 : 5;
  const rows = Math.ceil(stops.length / columns);
  const [width, height] = [2 * SIDE + (columns - 1) * ACROSS, TOP + (rows - 1) * DOWN + BOTTOM];
  const places = stops.map((_, at) => placeOf(at, columns));
  const next = stops.find((stop) => !starsOf(stop));
  const d = roadThrough(places, width);
  const links = stops.map((stop, at) => {
    const attributes = {
      class: `map-stop ${starsOf(stop) ? "solved" : ""}`,
      href: `#/puzzles/${stop.id}`,
      "aria-label": withStars(nameOf(stop), [stop]),
      "aria-current": stop === next ? "step" : null,
    };
    const walker = stop === (next ?? stops.at(-1)) && pawnPicture("red", next ? "" : "tagged");
    const link = h("a", attributes, walker, stop.number, starsOf(stop) > 0 && starRow(starsOf(stop)));
    link.style.left = `${(100 * places[at].x) / width}%`;
    link.style.top = `${(100 * places[at].y) / height}%`;
    link.style.width = `${(100 * 80) / width}%`;
    return link;
  });
  const ground = picture(
    `0 0 ${width} ${height}`,
    "ground",
    ["verge", "road", "footsteps"].map((layer) => s("path", { class: layer, d })),
    scenery(grade, rows, columns),
  );
  return h(
    "section",
    { class: `land ${LANDS[grade - 1].paint}` },
    h("h2", {}, t(`puzzle.land.${grade}`)),
    !next && h("p", {}, icon("trophy"), t("puzzle.land_done")),
    h("div", {}, ground, links),
  );
}

/** @param {Stop} stop */
function todaysCard(stop) {
  const label = withStars(t("puzzle.today"), [stop]);
  return h(
    "a",
    { class: "card today", href: `#/puzzles/${stop.id}`, "aria-label": label },
    TILE_PICTURES.puzzles(),
    h("strong", {}, t("puzzle.today")),
    starRow(starsOf(stop)),
  );
}

/**
 * @param {HTMLElement} root
 * @param {Trail} trail
 * @param {number} wanted a grade; for any other number, the first that is not finished
 * @param {string} notice
 * @param {AbortSignal} signal
 */
export function showMap(root, trail, wanted, notice, signal) {
  if (signal.aborted) return;
  const [total, today, shown] = [h("span", { role: "img" }), h("div"), h("div")];
  const signs = GRADES.map((grade) => {
    function choose() {
      wanted = grade;
      history.replaceState(null, "", `#/puzzles?grade=${grade}`);
      draw();
    }
    return h("button", { type: "button", class: `button ${LANDS[grade - 1].paint}`, onclick: choose });
  });
  function draw() {
    const grade = GRADES.includes(wanted) ? wanted : (trail.stops.find((stop) => !starsOf(stop))?.grade ?? 1);
    for (const [at, sign] of signs.entries()) {
      const stops = trail.land(GRADES[at]);
      const label = withStars(t(`puzzle.land.${GRADES[at]}`), stops);
      set(sign, { "aria-label": label, "aria-pressed": GRADES[at] === grade });
      fill(sign, picture("-56 -56 112 112", "sign", LANDS[at].pieces[0]()), tally(stops));
    }
    fill(set(total, { "aria-label": withStars(t("puzzle.title"), trail.stops) }), tally(trail.stops));
    fill(today, todaysCard(trail.ofTheDay()));
    fill(shown, land(trail.land(grade)));
  }
  setTitle(t("puzzle.title"));
  root.className = "page puzzles";
  fill(
    root,
    pageHead(t("puzzle.title"), total),
    playerSwitch(draw),
    notice && h("p", { class: "aside", role: "alert" }, notice),
    h(
      "div",
      { class: "signposts" },
      today,
      h("div", { class: "signs", role: "group", "aria-label": t("puzzle.lands") }, signs),
    ),
    shown,
  );
  draw();
  wide.addEventListener("change", draw, { signal });
  if (!notice) root.querySelector("[aria-current=step]")?.scrollIntoView({ block: "nearest" });
}
