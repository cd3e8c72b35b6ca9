/** Line icons on a 24-unit grid. They are drawn, because emoji fonts may be missing. */
import { picture, s } from "../lib/dom.js";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  first: "M18 5l-7 7 7 7M6 5v14",
  last: "M6 5l7 7-7 7M18 5v14",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 13l5 5 9-11",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  play: "M8 5l11 7-11 7z",
  pause: "M8 5v14M16 5v14",
  home: "M3 12l9-8 9 8M6 10v10h4v-5h4v5h4V10",
  undo: "M8 5L4 9l4 4M4 9h10a5.5 5.5 0 010 11h-4",
  redo: "M16 5l4 4-4 4M20 9H10a5.5 5.5 0 000 11h4",
  again: "M20 12a8 8 0 11-2.6-5.9M18 2v5h-5",
  film: "M4 5h16v14H4zM10 9l5 3-5 3z",
  book: "M12 7c-2-2-5-2-9-2v13c4 0 7 0 9 2 2-2 5-2 9-2V5c-4 0-7 0-9 2v13",
  list: "M9 6h11M9 12h11M9 18h11M4 6h.1M4 12h.1M4 18h.1",
  sliders: "M4 7h8M18 7h2M4 17h2M12 17h8M15 4v6M9 14v6",
  sound: "M4 9v6h3l5 4V5L7 9zM16 9a4 4 0 010 6M18.5 6a8 8 0 010 12",
  muted: "M4 9v6h3l5 4V5L7 9zM16 9.5l5 5M21 9.5l-5 5",
  globe: "M12 3a9 9 0 100 18 9 9 0 000-18M3 12h18M12 3c-5.5 5-5.5 13 0 18 5.5-5 5.5-13 0-18",
  talk: "M8.5 4.5a7.5 7.5 0 100 15 7.5 7.5 0 000-15M6 9.5h.1M11 9.5h.1M6.5 13.5h4a2 2 0 01-4 0M19 9.5q1 2.5 0 5M21.8 7q2.2 5 0 10",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  folder: "M3 6h6l2 3h10v10H3z",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M12 11v5",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  link: "M10 14l4-4M11 6l1-1a5 5 0 017 7l-1 1M13 18l-1 1a5 5 0 01-7-7l1-1",
  print: "M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z",
  person: "M12 4a4 4 0 100 8 4 4 0 000-8M4 21c1-8 15-8 16 0",
  people: "M9 5a3.5 3.5 0 100 7 3.5 3.5 0 000-7M2 20c1-7 13-7 14 0M16 5c4 1 4 6 0 7M19 15c2 1 3 3 3 5",
  bot: "M5 8h14v12H5zM12 8V4M9.5 13v1M14.5 13v1M2 13v3M22 13v3",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0M12 10a2 2 0 100 4 2 2 0 000-4",
  offline: "M3 3l18 18M2 9l3-2M10 5q7-1 12 4M6 13l4-2M16 12l2 1M9 16.5q3-2 6 0M12 20h.1",
  bulb: "M9 17c0-3-3-4-3-8a6 6 0 0112 0c0 4-3 5-3 8zM10 21h4",
  brick: "M3 10h18v9H3zM6 10V6h4v4M14 10V6h4v4",
  die: "M7 4h10q3 0 3 3v10q0 3-3 3H7q-3 0-3-3V7q0-3 3-3M8.5 8.5h.1M12 12h.1M15.5 15.5h.1",
  flag: "M6 21V4h13l-3 4.5 3 4.5H6",
  snow: "M12 3v18M4 7.5l16 9M20 7.5l-16 9",
  trophy: "M7 4h10v6a5 5 0 01-10 0zM7 6H3q0 5 4 5M17 6h4q0 5-4 5M12 15v5M8 20h8",
  lock: "M5 11h14v9H5zM8 11V8a4 4 0 018 0v3",
  sparkle: "M12 3q1 8 9 9-8 1-9 9-1-8-9-9 8-1 9-9",
  shake: "M9.5 3.5l8 1.5-3 15.5-8-1.5zM4 7l-1.5 5M21.5 12L20 17",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  return picture("0 0 24 24", "icon", s("path", { d: PATHS[name] }));
}
