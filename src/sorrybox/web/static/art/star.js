/** The star that a lesson or a puzzle wins. */
import { picture, s } from "../lib/dom.js";
import { starPath } from "../maze/geometry.js";

/** It smiles once it has been won. @param {boolean} won */
export const star = (won) =>
  picture(
    "-54 -56 108 104",
    `prize-star ${won ? "won" : ""}`,
    s("path", {
      class: "inked",
      fill: won ? "#ffc928" : "#fff",
      opacity: won ? 1 : 0.6,
      d: starPath(5, 51, 28),
    }),
    won && s("path", { class: "ink-line", d: "M-14-4q4-7 8 0M6-4q4-7 8 0M-10 7q10 12 20 0" }),
  );
