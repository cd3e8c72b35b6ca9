/** Why the dice can be trusted: the seed's hash, and each player's rolls beside the expected counts. */

import { badge } from "../art/colors.js";
import { diePicture } from "../art/dice.js";
import { language, say, t } from "../lib/catalogue.js";
import { fill, h } from "../lib/dom.js";
import { collection } from "../lib/storage.js";
import { fetchHistory } from "../lib/tables.js";
import { patiently } from "../lib/transport.js";

/** @import { DieCounts, Step, Table } from "../lib/types.js" */
/** @import { Session } from "./session.js" */

/** By table: the hash that this browser saw before the end, and whether that was before the first roll. */
const hashes = collection("dice", 1, {
  /** @returns {value is {hash: string, early: boolean}} */
  isSound: (value) => typeof value?.hash === "string",
  makeDo: true,
});
/** The rolls that a session has shown, by step. @type {WeakMap<Session, Map<number, Step>>} */
const witnessed = new WeakMap();

const tenths = new Intl.NumberFormat(language, {
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
  useGrouping: false,
});

/** @param {string} label @param {string} hex */
const code = (label, hex) => h("p", { class: "hash" }, h("strong", {}, label), h("code", {}, hex));

/** @param {Table["seats"]} seats */
const isByLink = (seats) => seats.some(({ kind }) => kind === "link");

/** Once this device has added another's rolls to a table, its hash holds the dice to nothing. */
export const forgetDice = hashes.remove;

/** @param {Table} table */
export function diceProof({ dice: { commitment, seed }, seats, game, settings }) {
  if (!seed && isByLink(seats)) return h("p", { class: "soft" }, t("send.trust"));
  if (!commitment) return h("p", { class: "soft" }, t("fair_dice.unchecked"));
  const story = seed ? t("fair_dice.revealed") : t("fair_dice.secret");
  return h(
    "div",
    { class: "stack" },
    h("p", { class: "soft" }, story),
    code(t("fair_dice.fingerprint"), commitment),
    seed && code(t("fair_dice.seed"), seed),
    game === "ubuild" && settings.claw === "skill" && h("p", { class: "soft" }, t("fair_dice.claw_by_skill")),
  );
}

/** Notes what the dice will be held to at the end. @param {Session} session */
export function witnessDice(session) {
  const { dice, steps } = session.table;
  if (dice.commitment && !dice.seed && !hashes.get(session.id))
    hashes.set(session.id, { hash: dice.commitment, early: steps === 0 });
  const rolls = new Map();
  witnessed.set(session, rolls);
  session.watch(() => {
    for (const step of session.table.events)
      if (step.details.kind === "roll" && !rolls.has(step.index)) rolls.set(step.index, step);
  });
}

/** @param {Session} session @param {AbortSignal} signal @returns {Promise<{words: string, failed?: boolean}>} */
async function checkDice(session, signal) {
  const { dice, options, seats } = session.table;
  const seen = hashes.get(session.id);
  const hash = seen?.hash ?? dice.commitment;
  if (!hash || (!dice.commitment && isByLink(seats))) return { words: "" };
  const { steps } = await patiently(() => fetchHistory(session.id), signal);
  const { firstFalseRoll, hashOf } = await import("./dice-check.js");
  if (!dice.seed || hashOf(dice.seed) !== hash) return { words: t("fair_dice.other_seed"), failed: true };
  const shown = [...(witnessed.get(session)?.values() ?? [])];
  const wrong =
    shown.find(({ index, details }) => steps[index]?.details.action !== details.action) ??
    firstFalseRoll(dice.seed, steps, options);
  if (wrong) return { words: t("fair_dice.false_roll", { turn: wrong.turn }), failed: true };
  if (!seen) return { words: t("fair_dice.checked_unseen") };
  return { words: seen.early ? t("fair_dice.checked") : t("fair_dice.checked_late") };
}

/** What this device's own check of a finished game's dice finds. @param {Session} session @param {AbortSignal} signal */
export function diceVerdict(session, signal) {
  const verdict = h("p", { class: "dice-verdict", role: "status" });
  checkDice(session, signal).then(
    ({ words, failed = false }) => fill(verdict, words || null).classList.toggle("refusal", failed),
    () => fill(verdict, t("fair_dice.not_checked")),
  );
  return verdict;
}

/** One die's faces as bars, with a line across each where the expected count is. @param {DieCounts} counts */
function chart({ die, throws, faces }) {
  const most = Math.max(1, ...faces.flatMap(({ count, expected }) => [count, expected]));
  const columns = faces.map(({ face, count, expected }) => {
    const bar = h("div", { class: "roll-bar" });
    bar.style.setProperty("--rolled", String(count / most));
    bar.style.setProperty("--expected", String(expected / most));
    const shown = Number(face) || face;
    const art =
      die === "claw"
        ? t("fair_dice.outcome", { face })
        : diePicture(die === "regular" ? "white" : die, shown);
    const usual = tenths.format(expected);
    const label = t("fair_dice.face", { face, rolled: count, expected: usual });
    const column = [h("strong", {}, count), bar, art, h("small", {}, usual)];
    return h("div", { role: "img", "aria-label": label, title: label }, column);
  });
  const caption = h("figcaption", { class: "soft" }, t(`fair_dice.throws.${die}`, { count: throws }));
  return h("figure", { class: "rolls" }, caption, h("div", {}, columns));
}

/** @param {Table} table @param {DieCounts[][]} seats */
export function rollCharts(table, seats) {
  const sections = seats.map((dice, index) => {
    const { name, color } = table.seats[index];
    const charts = dice.filter(({ throws }) => throws).map(chart);
    const body = charts.length ? charts : h("p", { class: "soft" }, t("fair_dice.none"));
    return h(
      "section",
      { class: `roller ${color}` },
      h("h3", {}, badge(color), h("bdi", {}, say(name))),
      body,
    );
  });
  const legend = t("fair_dice.legend");
  return [h("p", { class: "soft" }, legend), ...sections];
}
