/** A puzzle's three stars, as many of them won as are given. */
import { star } from "../art/star.js";
import { h } from "../lib/dom.js";
import { MOST_STARS } from "./trail.js";

/** @param {number} won */
export const starRow = (won) =>
  h(
    "span",
    { class: "star-row" },
    Array.from({ length: MOST_STARS }, (_, at) => star(at < won)),
  );
