/** The Claw as a game of skill: press when it is over the pawn, and again when it is over the target. */

import { pawnArt } from "../art/pawn.js";
import { clawArt } from "../art/props.js";
import { t } from "../lib/catalogue.js";
import { fill, h, picture, s } from "../lib/dom.js";
import { closing, openDialog } from "../lib/messages.js";
import { sleep } from "../lib/motion.js";
import { sound } from "../lib/sound.js";
import { stored } from "../lib/storage.js";
import { button } from "../lib/widgets.js";
import { studs } from "../maze/bricks.js";
import { translate } from "../maze/geometry.js";
import { sweep, toleranceMs } from "./claw-timing.js";

/** @import { Color } from "../art/colors.js" */
/** @import { Attempt, Table } from "../lib/types.js" */
/** @import { Session } from "../table/session.js" */

/** Drawing units a millisecond. */
const SPEED = 0.36;
const [LEFT, RIGHT] = [40, 480];
const [PAWN_X, TARGET_X] = [150, 370];
const [HIGH, LOW] = [112, 196];
/** A pawn that is carried for this long slips out. */
const CARRY_MS = 7000;
/** A press this soon after a sweep starts is the second half of a double tap. */
const DEAF_MS = 300;

/** How the last attempt stands since its first press, so that a reload gives no second try. */
const begun = stored("claw", 1, { attempt: "", result: "" });

/** @param {Color} color @param {string} to @param {number} reach half the width of a zone that counts */
function scenery(color, to, reach) {
  const row = (/** @type {number} */ y) => Array.from({ length: 26 }, (_, i) => [10 + i * 20, y]);
  const zone = (/** @type {number} */ x) =>
    s("rect", { class: "zone", x: x - reach, y: 22, width: 2 * reach, height: 210 });
  const zones = [zone(PAWN_X), zone(TARGET_X)];
  const pad = s(
    "g",
    { class: to === "home" ? color : "white" },
    s("rect", { class: "paint inked", x: TARGET_X - 50, y: 226, width: 100, height: 30, rx: 8 }),
    s("text", { class: "on-paint", x: TARGET_X, y: 248 }, t(`printed.${to}`)),
  );
  const beam = (/** @type {number} */ y, /** @type {number} */ height) =>
    s("g", { class: "beam" }, s("rect", { class: "paint", y, width: 520, height }), studs(row(y + 11), 11));
  return { zones, back: [...zones, beam(228, 42), pad], front: beam(0, 22) };
}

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

/** @param {Table} table */
const oddsAt = ({ options }) => ("claw_chance" in options ? options.claw_chance : 0);

/** No timing can stand for a Claw that always holds, or never does. @param {Table} table */
export const isBySkill = (table) => table.settings.claw === "skill" && oddsAt(table) > 0 && oddsAt(table) < 1;

/** How the attempt that a table waits for went: "held", "dropped", "roll" for chance, or "". @param {Table} table */
export function takeResult({ id, version }) {
  const { attempt, result } = begun.get();
  if (attempt !== `${id} ${version}`) return "";
  // Forgotten now, or a server that keeps refusing would be asked for ever.
  begun.set({ attempt: "", result: "" });
  return result;
}

/**
 * Opens an attempt. Once it is closed, says whether it left a result for `takeResult`.
 * @param {Session} session
 * @param {Attempt} claw
 * @param {() => void} [begin] tells the table at the first press, if it isn't waiting for this attempt already
 * @returns {Promise<boolean>}
 */
export function openClaw(session, { color, to }, begin) {
  const { id, version } = session.table;
  const gripVersion = begin ? version + 1 : version;
  const reach = SPEED * toleranceMs(oddsAt(session.table));
  const { zones, back, front } = scenery(color, to, reach);
  const [pawn, claw] = [s("g", {}, pawnArt(color, true)), s("g", { class: "gripper" }, clawArt(200))];
  const scene = picture("0 0 520 270", "claw-scene", back, pawn, claw, front);
  const words = h("p", { role: "status" }, t("claw_game.aim"));
  const trigger = h("button", { type: "button", class: "button primary big" }, t("claw_game.grab"));
  const chance = button(t("claw_game.chance"), leaveToChance, { icon: "die" });
  const putDown = button(t("claw_game.put_down"), () => dialog.close());
  const dialog = openDialog(
    t("claw_game.title"),
    scene,
    words,
    h("div", { class: "row spread" }, trigger, chance, begin && putDown),
  );
  const closed = closing(dialog);
  let pressed = false;
  let press = () => {};

  /** @param {"held" | "dropped" | "roll"} result */
  function score(result) {
    if (!dialog.open) return;
    begun.set({ attempt: `${id} ${gripVersion}`, result });
    if (pressed) return;
    pressed = chance.disabled = putDown.disabled = true;
    begin?.();
  }

  function leaveToChance() {
    score("roll");
    dialog.close();
  }

  /** Whether the attempt still fits the table. */
  function stands() {
    const now = session.table.version;
    return pressed ? now === version || now === gripVersion : now === version && session.online;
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
    put(pawn, PAWN_X, LOW);
    zones[0].classList.add("lit");
    const grabbed = await aim([claw], (ms) => sweep(ms * SPEED, RIGHT, LEFT));
    score("dropped");
    const gripped = Math.abs(grabbed - PAWN_X) <= reach;
    await glide([claw], gripped ? PAWN_X : grabbed, LOW);
    claw.classList.add("shut");
    if (!gripped) return false;
    sound("brick");
    for (const zone of zones) zone.classList.toggle("lit");
    fill(words, t(`claw_game.aim_at.${to}`));
    fill(trigger, t("claw_game.release"));
    await glide([claw, pawn], PAWN_X, HIGH);
    const released = await aim(
      [claw, pawn],
      (ms) => sweep(ms * SPEED + PAWN_X - LEFT, LEFT, RIGHT),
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
  session.watch(() => stands() || dialog.close(), closed);
  dialog.classList.add("claw-game");
  trigger.focus();
  attempt().then(async (held) => {
    fill(words, held ? t("claw_game.held") : t("claw_game.dropped"));
    sound(held ? "tag" : "refuse");
    await sleep(650);
    dialog.close();
  });
  return new Promise((resolve) => closed.addEventListener("abort", () => resolve(pressed)));
}
