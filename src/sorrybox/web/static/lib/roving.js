/** Arrow keys over a set of elements that lie about a board and share one Tab stop. */

/** @typedef {{element: SVGElement, x: number, y: number}} Stop */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * The nearest stop in a direction. A diagonal neighbour counts, so that arrows reach both kinds of slot.
 * @template {Stop} T
 * @param {T[]} stops
 * @param {T} from
 * @param {[number, number]} direction
 */
function neighbour(stops, from, [dx, dy]) {
  const scored = stops.flatMap((stop) => {
    const ahead = (stop.x - from.x) * dx + (stop.y - from.y) * dy;
    const aside = (stop.y - from.y) * dx - (stop.x - from.x) * dy;
    // Ties go to one side, and to the other side on the way back, so the opposite arrow returns.
    return ahead > 0 ? [{ stop, score: ahead + 0.9 * Math.abs(aside) + aside / 1000 }] : [];
  });
  return scored.sort((a, b) => a.score - b.score)[0]?.stop;
}

/**
 * @template {Stop} T
 * @param {T[]} stops
 * @param {(stop: T) => void} choose called on Enter, Space or a screen reader's click
 * @returns {(stop: T) => void} makes a stop the one that Tab comes to
 */
export function rove(stops, choose) {
  /** @param {T} current */
  function rest(current) {
    for (const stop of stops) stop.element.setAttribute("tabindex", stop === current ? "0" : "-1");
  }
  for (const stop of stops) {
    // A real pointer's click has a count; the board handles those by position.
    stop.element.addEventListener("click", (event) => event.detail === 0 && choose(stop));
    stop.element.addEventListener("keydown", (event) => {
      if (event.key in ARROWS) {
        const next = neighbour(stops, stop, ARROWS[event.key]) ?? stop;
        rest(next);
        next.element.focus();
      } else if (event.key !== "Enter" && event.key !== " ") return;
      else if (!event.repeat) choose(stop);
      event.preventDefault();
    });
  }
  rest(stops[0]);
  return rest;
}
