/** Faces: the ladder's opponents, each on a toy brick, and those that people choose, each on a disc. */
import { picture, s, set } from "../lib/dom.js";

const [INK, WHITE, CREAM, PINK, GOLD, ORANGE] = "#1b1f3b #fff #fff3dc #ff9fb2 #ffd23f #ff8a3c".split(" ");

/** @typedef {SVGElement | SVGElement[]} Part */

/** An outlined shape. @param {string} fill @param {string} d */
const shape = (fill, d) => s("path", { fill, d });
/** A shape with no outline. @param {string} fill @param {string} d */
const patch = (fill, d) => s("path", { fill, d, stroke: "none" });
/** @param {string} d */
const line = (d, stroke = INK, width = 2.6) => s("path", { d, stroke, "stroke-width": width, fill: "none" });
/** A path around an ellipse. @param {number} x @param {number} y @param {number} rx */
const oval = (x, y, rx, ry = rx) =>
  `M${x - rx} ${y}a${rx} ${ry} 0 10${2 * rx} 0a${rx} ${ry} 0 10${-2 * rx} 0z`;
/** Parts drawn on the right, with their mirror image on the left. @param {SVGElement[]} parts */
const both = (...parts) =>
  s(
    "g",
    {},
    parts,
    s(
      "g",
      { transform: "scale(-1 1)" },
      parts.map((part) => part.cloneNode(true)),
    ),
  );
/** @param {string} fill */
const head = (fill) => shape(fill, oval(0, 6, 32, 28));
const eyes = (x = 13, y = 1, r = 4.4) =>
  [-x, x].flatMap((at) => [patch(INK, oval(at, y, r, r + 0.8)), patch(WHITE, oval(at + 1.4, y - 1.8, 1.6))]);
const cheeks = (x = 22, y = 13) => both(patch("#ff7d9690", oval(x, y, 5, 3.5)));
/** A nose, with a smile to each side under it. */
const snout = (y = 11, fill = INK) => [
  line(`M0 ${y}v6m-8 1q4 5 8-1 4 6 8 1`),
  shape(fill, `M-4 ${y - 2}h8q0 4-4 5-4-1-4-5z`),
];
const smile = (y = 17) => line(`M-7 ${y}q7 7 14 0`);
/** @param {string} fill @param {string} inside */
const roundEars = (fill, inside, x = 24, y = -19, r = 11) =>
  both(shape(fill, oval(x, y, r)), patch(inside, oval(x, y, r * 0.55)));
/** A ring of `count` round tufts. @param {number} count @param {number} r */
function tufts(count, r) {
  const corner = (/** @type {number} */ index) =>
    [Math.sin, Math.cos].map((wave) => (r * wave((2 * Math.PI * index) / count)).toFixed(1)).join(" ");
  return `M${corner(0)}${Array.from({ length: count }, (_, index) => `A9 9 0 00${corner(index + 1)}`).join("")}z`;
}

/** Each face's backdrop, and its parts from back to front. @typedef {Record<string, [string, () => Part[]]>} Kit */

/** In the ladder's order. @type {Kit} */
const OPPONENTS = {
  chick: [
    "#bfe9ff",
    () => [
      shape(GOLD, "M-3-20q-12-8-7-14 7 1 9 8 2-12 9-10 2 8-4 16z"),
      shape(GOLD, oval(0, 5, 29, 27)),
      shape(WHITE, "M-32 16l11 9 10-6 11 8 11-8 10 6 11-9c0 33-64 33-64 0z"),
      eyes(12, -1),
      cheeks(20, 9),
      shape(ORANGE, "M-7 8l7-4 7 4-7 7z"),
    ],
  ],
  puppy: [
    "#c9f2c0",
    () => [
      shape(CREAM, oval(0, 6, 29, 28)),
      patch("#e0a56b", oval(13, 0, 10, 11)),
      both(shape("#a9683a", "M14-20c14-9 27 5 26 26-1 11-13 11-15 0q-2-16-11-26z")),
      eyes(12),
      shape(PINK, "M-5 20v6c0 8 10 8 10 0v-6l-5-3z"),
      snout(),
    ],
  ],
  frog: [
    "#ffe9a8",
    () => [
      shape("#6fcf5b", "M-31-5a14 14 0 1126-11H5a14 14 0 1126 11C52 44-52 44-31-5z"),
      both(shape(WHITE, oval(18, -15, 8.5))),
      eyes(17, -14),
      cheeks(25, 12),
      shape("#b8324b", "M-17 10q17 5 34 0C14 29-14 29-17 10z"),
      line("M-3 2h.1M3 2h.1"),
    ],
  ],
  rabbit: [
    "#ffd3e2",
    () => [
      both(shape(WHITE, "M4-8C-1-48 31-52 22-6z"), patch(PINK, "M10-13c-3-27 12-29 7 1z")),
      shape(WHITE, oval(0, 13, 29, 25)),
      eyes(12, 8),
      cheeks(20, 19),
      shape(WHITE, "M-4 24v8h8v-8l-4-2z"),
      snout(17, PINK),
    ],
  ],
  cat: [
    "#b8f0e6",
    () => [
      both(shape("#a5aec9", "M7-19l22-14q6 14 1 30z"), patch(PINK, "M17-20l9-6q2 6 1 14z")),
      head("#a5aec9"),
      line("M0-19v8M-8-18l1 5M8-18l-1 5", "#626c91", 3.4),
      both(shape("#d8f56e", "M6 4Q9-8 23-4 22 9 6 4z"), line("M23 13l16-2M23 19l15 4", INK, 2)),
      eyes(14, 0, 3),
      snout(13, PINK),
    ],
  ],
  fox: [
    "#d9d2ff",
    () => [
      both(shape(ORANGE, "M6-17l24-19q6 16 0 32z"), patch("#6b3420", "M17-19l10-9q3 8 1 16z")),
      shape(ORANGE, "M0-20q28 0 33 24l7 8Q24 30 0 36-24 30-40 12l7-8q5-24 33-24z"),
      both(shape(WHITE, "M40 12Q24 30 0 36V24Q12 4 40 12z")),
      eyes(14, 2, 4),
      line("M-21-9l11 2M9-9q6-5 12-2M2 30q8 0 12-8"),
      shape(INK, oval(0, 23, 4.5, 3.2)),
    ],
  ],
  owl: [
    "#7f93e6",
    () => [
      shape("#a9764f", "M-31-30l17 10q14-4 28 0l17-10q3 9-1 18C50 52-50 52-30-12q-4-9-1-18z"),
      both(s("path", { fill: CREAM, stroke: GOLD, "stroke-width": 4, d: oval(14, 1, 13) })),
      eyes(13, 1, 5.6),
      shape(ORANGE, "M-5 12l5-4 5 4-5 10z"),
      line("M-16 25q4 5 8 0M8 25q4 5 8 0M-4 28q4 5 8 0", CREAM, 2.2),
    ],
  ],
  dragon: [
    "#54418f",
    () => [
      both(shape(CREAM, "M14-19q12-4 13-17 11 14-1 27z"), shape(ORANGE, "M26-6l15-4-4 9 5 7-14 6z")),
      shape(GOLD, "M-11-18l-2-16 8 6 5-9 5 9 8-6-2 16z"),
      shape("#3fc9a5", oval(0, 5, 29, 25)),
      both(shape(WHITE, oval(13, -2, 7.5))),
      eyes(12, -1, 3.8),
      shape("#a3eed3", oval(0, 22, 24, 15)),
      both(shape(WHITE, "M6 27l4 6 3-8z"), patch(INK, oval(7, 16, 2, 2.6)), line("M5-9l16-4")),
      line("M-16 23q16 9 32 0"),
    ],
  ],
};

/** The bots that are not on the ladder share a face. @type {Kit} */
const BOTS = {
  ...OPPONENTS,
  robot: [
    "#d5dbef",
    () => [
      line("M0-20v-9"),
      shape(ORANGE, oval(0, -32, 5)),
      both(shape(ORANGE, "M28-3h9v18h-9z")),
      shape("#a5aec9", "M-20-20h40q10 0 10 10v32q0 10-10 10h-40q-10 0-10-10v-32q0-10 10-10z"),
      both(shape(WHITE, oval(13, 0, 8))),
      eyes(13, 0, 3.6),
      smile(),
    ],
  ],
};

/** @type {Kit} */
const MEMBERS = {
  bear: [
    "#ffe9a8",
    () => [
      roundEars("#b97a4a", "#f0c99b"),
      head("#b97a4a"),
      patch("#f0c99b", oval(0, 17, 14, 11)),
      eyes(),
      snout(12),
    ],
  ],
  panda: [
    "#c9f2c0",
    () => [
      roundEars("#343956", "#343956"),
      head(WHITE),
      both(patch("#343956", "M6 0c1-13 18-10 19 4S5 13 6 0z"), patch(WHITE, oval(14, 1, 5))),
      eyes(14, 1, 3),
      snout(15),
    ],
  ],
  lion: [
    "#bfe9ff",
    () => [
      shape("#d9702e", tufts(13, 35)),
      roundEars(GOLD, "#d9702e", 18, -17, 7),
      shape(GOLD, oval(0, 3, 26, 24)),
      eyes(11, -1),
      snout(9),
    ],
  ],
  pig: [
    "#b8f0e6",
    () => [
      both(shape("#ff8fa8", "M9-19q10-12 23-10 3 13-4 24z")),
      head("#ffc0cd"),
      eyes(15, -1),
      shape("#ff8fa8", oval(0, 12, 11, 8)),
      line("M-4 11v2M4 11v2", INK, 3.4),
      line("M-5 25q5 3 10 0"),
    ],
  ],
  mouse: [
    "#ffd9b8",
    () => [
      roundEars("#c3c8dc", PINK, 24, -16, 16),
      shape("#c3c8dc", oval(0, 10, 27, 24)),
      eyes(11, 6),
      both(line("M19 16l16-2M19 21l14 4", INK, 2)),
      snout(17, PINK),
    ],
  ],
  penguin: [
    "#a8dcff",
    () => [
      shape("#3b4270", oval(0, 3, 32, 32)),
      patch(WHITE, "M0-6C8-24 27-13 27 7 27 41-27 41-27 7-27-13-8-24 0-6z"),
      eyes(),
      cheeks(19, 13),
      shape(ORANGE, "M-8 11q8-7 16 0l-8 9z"),
    ],
  ],
  monkey: [
    "#d9f29b",
    () => [
      roundEars("#8d5a3b", "#ffd9b0", 31, 4, 10),
      shape("#8d5a3b", oval(0, 3, 29, 30)),
      patch("#ffd9b0", "M0-9c10-14 29 0 19 16C36 38-36 38-19 7-29-9-10-23 0-9z"),
      eyes(10, -1),
      line("M-3 10h.1M3 10h.1M-11 17q11 10 22 0M0-27q0-8 7-8"),
    ],
  ],
  unicorn: [
    "#d9d2ff",
    () => [
      both(shape(WHITE, "M13-16q4-12 15-14 4 12-4 23z")),
      shape(WHITE, oval(0, 8, 28, 27)),
      shape("#ff8fd0", "M6-20C-16-30-40-10-31 18-22 8-25-3-15-6-6-5 4-9 6-20z"),
      shape(GOLD, "M-6-16L1-43 7-16q-6 4-13 0z"),
      patch("#ffd3e2", oval(0, 23, 16, 10)),
      eyes(12, 5),
      line("M-5 19h.1M5 19h.1M-6 25q6 5 12 0"),
    ],
  ],
  tiger: [
    "#9be3c8",
    () => [
      roundEars(ORANGE, CREAM, 23, -18, 10),
      head(ORANGE),
      patch(INK, "M-5-22H5L0-8z"),
      both(patch(INK, "M32 2v7l-11-3zM30 15l-3 7-6-8zM10-21l7 3-6 7z")),
      patch(WHITE, oval(0, 19, 15, 11)),
      eyes(),
      snout(13, PINK),
    ],
  ],
  elephant: [
    "#ffd3e2",
    () => [
      both(shape("#9db4e0", oval(27, 0, 16, 21)), patch(PINK, oval(29, 0, 9, 13))),
      shape("#9db4e0", oval(0, 1, 25, 26)),
      shape("#9db4e0", "M-7 9v17c0 18 26 18 26 0h-9q0 5-3 2V9"),
      eyes(12, -2),
      line("M-2 14h4M-2 20h4", INK, 2),
    ],
  ],
  koala: [
    "#fff3a8",
    () => [
      roundEars("#a9b0c2", WHITE, 27, -12, 14),
      shape("#a9b0c2", oval(0, 7, 29, 26)),
      eyes(16, 4, 4),
      shape("#343956", oval(0, 10, 6, 9)),
      line("M-5 24q5 4 10 0"),
    ],
  ],
  octopus: [
    "#9fe8f2",
    () => [
      both(shape("#b583f0", "M22 10q6 12 17 5C44 32 22 34 14 20zM2 18c-2 22 18 24 24 15q-11 0-11-15z")),
      shape("#b583f0", "M0-33C40-33 40 24 0 24S-40-33 0-33z"),
      patch("#dcc2ff", oval(-12, -20, 4) + oval(-2, -24, 2.4)),
      eyes(12, -2),
      cheeks(19, 8),
      smile(9),
    ],
  ],
};

/** The faces that a person may choose. Their ids are stored, so none is ever renamed. */
export const MEMBER_FACES = Object.keys(MEMBERS);
/** The opponents' faces, the weakest first. */
export const OPPONENT_FACES = Object.keys(OPPONENTS);

const BRICK =
  "M-36-44h6v-3q0-3 3-3h14q3 0 3 3v3h20v-3q0-3 3-3h14q3 0 3 3v3h6q12 0 12 12v70q0 12-12 12h-72q-12 0-12-12v-70q0-12 12-12z";

/**
 * A face as a square picture of the class `likeness`, as high as two lines of text unless it is styled.
 * @param {string} id of MEMBER_FACES or OPPONENT_FACES, or "robot"; any other gives the first member's
 */
export function facePicture(id) {
  const isBot = Object.hasOwn(BOTS, id);
  const [backdrop, parts] = isBot ? BOTS[id] : MEMBERS[MEMBER_FACES.includes(id) ? id : "bear"];
  const pen = { stroke: INK, "stroke-width": 2.6, "stroke-linejoin": "round", "stroke-linecap": "round" };
  const drawing = picture(
    "-50 -50 100 100",
    "likeness",
    patch(backdrop, isBot ? BRICK : oval(0, 0, 50)),
    s("g", { ...pen, transform: isBot ? "translate(0 4)" : null }, parts().flat()),
  );
  return set(drawing, { width: "2.4em", height: "2.4em" });
}
