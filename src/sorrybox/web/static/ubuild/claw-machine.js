/** The Claw as a game of skill: press when it is over the pawn, and again when it is over the target. */

import { pawnArt } from "../art/pawn.js";
import { clawArt } from "../art/props.js";
import { t } from "../lib/catalogue.js";
import { fill, h, loadStyles, picture, s, set } from "../lib/dom.js";
import { closing, openDialog } from "../lib/messages.js";
import { sleep } from "../lib/motion.js";
import { vibrate } from "../lib/shaking.js";
import { sound } from "../lib/sound.js";
import { readOut, speaks } from "../lib/speech.js";
import { studs } from "../maze/bricks.js";
import { translate } from "../maze/geometry.js";
import { sweep, toleranceMs } from "./claw-timing.js";

/** @import { Color } from "../art/colors.js" */
/** @import { Child } from "../lib/dom.js" */

await loadStyles("css/claw.css");

/** Drawing units a millisecond. */
const SPEED = 0.36;
/** A slower Claw has the same zones to hit, and so longer to hit them. */
const SLOW_SPEED = 0.2;
const [LEFT, RIGHT] = [40, 480];
const [PAWN_X, TARGET_X] = [150, 370];
const [HIGH, LOW, FLOOR] = [170, 322, 380];
/** The cable, the floor and the lit zones run this far, to the edge of any screen. */
const FAR = 1200;
/** A pawn that is carried for this long slips out. */
const CARRY_MS = 7000;
/** A press this soon after a sweep starts is the second half of a double tap. */
const DEAF_MS = 300;

/** @param {Color} color @param {string} to @param {number} reach half the width of a zone that counts */
function scenery(color, to, reach) {
  const zone = (/** @type {number} */ x) =>
    s("rect", { class: "zone", x: x - reach, y: FLOOR - FAR, width: 2 * reach, height: FAR });
  const zones = [zone(PAWN_X), zone(TARGET_X)];
  const pad = s(
    "g",
    { class: to === "home" ? color : "white" },
    s("rect", { class: "paint inked", x: TARGET_X - 75, y: FLOOR - 4, width: 150, height: 44, rx: 10 }),
    s("text", { class: "on-paint", x: TARGET_X, y: FLOOR + 28 }, t(`printed.${to}`)),
  );
  const row = Array.from({ length: FAR / 15 }, (_, index) => [index * 30 - FAR, FLOOR + 18]);
  const slab = s("rect", { class: "paint", x: -FAR, y: FLOOR, width: 2 * FAR, height: FAR });
  return { zones, back: [...zones, s("g", { class: "beam" }, slab, studs(row, 16)), pad] };
}

/** @param {SVGElement} art */
const enlarged = (art) => s("g", { transform: "scale(1.7)" }, art);

/** @param {SVGElement} element @param {number} x @param {number} y */
function put(element, x, y) {
  element.style.transform = translate({ x, y });
}

/** @param {SVGElement[]} elements @param {number} x @param {number} y */
async function glide(elements, x, y) {
  for (const element of elements) {
    element.animate(
      { transform: [element.style.transform, translate({ x, y })] },
      { duration: 300, easing: "ease-in-out" },
    );
    put(element, x, y);
  }
  await sleep(340);
}

/** No timing can stand for a Claw that always holds, or never does. @param {number} odds */
export const takesSkill = (odds) => odds > 0 && odds < 1;

/**
 * Fills the screen with one attempt, and closes after it.
 * @param {{color: Color, to: string, isSlow?: boolean}} attempt the prey, and where it is to go
 * @param {number} odds how often an adult should succeed
 * @param {(result: "held" | "dropped") => void} score told how the attempt stands, from the first press on
 * @param {Child[]} buttons
 */
export function openClawMachine({ color, to, isSlow }, odds, score, ...buttons) {
  const speed = isSlow ? SLOW_SPEED : SPEED;
  const reach = SPEED * toleranceMs(odds);
  const { zones, back } = scenery(color, to, reach);
  const pawn = s("g", {}, enlarged(pawnArt(color, true)));
  const claw = s("g", { class: "gripper" }, enlarged(clawArt(FAR)));
  const drawing = picture("0 0 520 430", "", back, pawn, claw);
  drawing.setAttribute("preserveAspectRatio", "xMidYMax");
  const scene = h("div", { class: "claw-scene" }, drawing);
  const words = h("p");
  const trigger = h("button", { type: "button", class: "button primary big" }, t("claw_game.grab"));
  const dialog = openDialog(
    t("claw_game.title"),
    scene,
    words,
    h("div", { class: "row" }, trigger, ...buttons),
  );
  const closed = closing(dialog);
  let press = () => {};

  /** @param {string} text */
  function tell(text) {
    fill(words, text);
    // The page's announcer is out of a screen reader's reach while a dialog is open.
    set(words, { role: speaks() ? null : "status" });
    if (dialog.open) readOut(text);
  }

  /**
   * Sweeps until a press, and resolves with where that was.
   * @param {SVGElement[]} elements
   * @param {(ms: number) => number} position
   * @returns {Promise<number>}
   */
  function aim(elements, position, limit = Infinity) {
    let start = performance.now();
    let frame = 0;
    // Time spent in another tab doesn't count: the sweep starts over.
    document.addEventListener("visibilitychange", () => (start = performance.now()), { signal: closed });
    return new Promise((resolve) => {
      const move = () => {
        const x = position(performance.now() - start);
        for (const element of elements) put(element, x, HIGH);
        return x;
      };
      press = () => {
        if (performance.now() - start < DEAF_MS) return;
        cancelAnimationFrame(frame);
        press = () => {};
        resolve(move());
      };
      (function tick() {
        move();
        if (performance.now() - start > limit) press();
        else if (!closed.aborted) frame = requestAnimationFrame(tick);
      })();
    });
  }

  async function attempt() {
    tell(t("claw_game.aim"));
    put(pawn, PAWN_X, LOW);
    zones[0].classList.add("lit");
    const grabbed = await aim([claw], (ms) => sweep(ms * speed, RIGHT, LEFT));
    score("dropped");
    const gripped = Math.abs(grabbed - PAWN_X) <= reach;
    await glide([claw], gripped ? PAWN_X : grabbed, LOW);
    claw.classList.add("shut");
    if (!gripped) return false;
    sound("brick");
    vibrate(30);
    for (const zone of zones) zone.classList.toggle("lit");
    tell(t(`claw_game.aim_at.${to}`));
    fill(trigger, t("claw_game.release"));
    await glide([claw, pawn], PAWN_X, HIGH);
    const released = await aim(
      [claw, pawn],
      (ms) => sweep(ms * speed + PAWN_X - LEFT, LEFT, RIGHT),
      CARRY_MS,
    );
    const landed = Math.abs(released - TARGET_X) <= reach;
    if (landed) score("held");
    claw.classList.remove("shut");
    await glide([pawn], landed ? TARGET_X : released, LOW);
    return landed;
  }

  for (const element of [scene, trigger]) element.addEventListener("pointerdown", () => press());
  // A key counts as it goes down; a click without a pointer is a screen reader's.
  trigger.addEventListener("click", (event) => event.detail === 0 && press());
  trigger.addEventListener("keydown", (event) => {
    if (event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    if (!event.repeat) press();
  });
  dialog.classList.add("claw-game");
  trigger.focus();
  attempt().then(async (held) => {
    tell(held ? t("claw_game.held") : t("claw_game.dropped"));
    sound(held ? "tag" : "refuse");
    await sleep(650);
    dialog.close();
  });
  return dialog;
}
