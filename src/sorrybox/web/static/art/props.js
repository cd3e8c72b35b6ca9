/** The dice cup and the Claw. */
import { s } from "../lib/dom.js";
import { COLORS, emblem } from "./colors.js";

/** The cup, about 130 wide and 160 high, centred on the origin. */
export function cupArt() {
  return s(
    "g",
    { class: "cup" },
    s("path", { class: "paint inked", d: "M-62-60L-46 64c3 18 89 18 92 0L62-60z" }),
    s("path", { class: "paint-dark", d: "M-46.5 49c14 15 79 15 93 0l-2 15c-3 16-86 16-89 0z" }),
    s("path", { fill: "#fffdf8", d: "M-55-19c20 17 90 17 110 0l-5 40c-18 17-82 17-100 0z" }),
    COLORS.map((color, index) => emblem(color, 19, index * 25 - 37.5, index % 3 ? 14 : 9, `${color} paint`)),
    s("ellipse", { class: "paint-light inked", cy: -60, rx: 65, ry: 20 }),
    s("ellipse", { fill: "#2a1d70", cy: -60, rx: 53, ry: 12 }),
  );
}

/**
 * The Claw, hanging so that a pawn drawn at the origin sits in its fingers.
 * @param {number} cable the cable's length
 */
export function clawArt(cable) {
  const finger = "M12-66L44-40 26-2l-9-3 13-32-24-17z";
  const fingers = [1, -1].map((side) => {
    const blade = s("path", { class: "finger paint-light inked", d: finger });
    return s("g", { transform: `scale(${side} 1)` }, blade);
  });
  return s(
    "g",
    { class: "claw" },
    s("path", { stroke: "#aab0c9", "stroke-width": 7, d: `M0-84v${-cable}` }),
    fingers,
    s("rect", { class: "paint inked", x: -24, y: -86, width: 48, height: 30, rx: 9 }),
    s("path", { class: "studs under", "stroke-width": 9, d: "M-10-71h0M10-71h0" }),
  );
}
