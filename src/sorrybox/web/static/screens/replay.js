/** A game to step through, forwards and backwards. */

import { icon } from "../art/icons.js";
import { extend } from "../extensions.js";
import { t } from "../lib/catalogue.js";
import { fill, h, set } from "../lib/dom.js";
import { PACES, pause, setPace } from "../lib/motion.js";
import { setTitle } from "../lib/router.js";
import { fetchHistory } from "../lib/tables.js";
import { iconButton, iconLink } from "../lib/widgets.js";
import { offerRematch } from "../table/rematch.js";
import { Session } from "../table/session.js";
import { Stage } from "../table/stage.js";

/** @import { Visit } from "../lib/router.js" */

/** How many steps before a position its drawing may look back on. */
const RECENT = 30;
/** Safari allows a hundred changes of address in 30 seconds. */
const ADDRESS_EVERY_MS = 400;

/** A function that keeps a step in the address, for a reload or a link. @param {URLSearchParams} query @param {AbortSignal} signal */
function bookmark(query, signal) {
  const [route] = location.hash.split("?");
  const kept = new URLSearchParams(query);
  let [written, timer] = [-Infinity, 0];
  function write() {
    written = performance.now();
    if (!signal.aborted && location.hash.startsWith(route))
      history.replaceState(null, "", `${route}?${kept}`);
  }
  return (/** @type {number} */ step) => {
    if (String(step) === (kept.get("step") ?? "0")) return;
    kept.set("step", String(step));
    clearTimeout(timer);
    const wait = written + ADDRESS_EVERY_MS - performance.now();
    if (wait > 0) timer = setTimeout(write, wait);
    else write();
  };
}

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { path: [id], query, signal }) {
  const keepStep = bookmark(query, signal);
  const session = await Session.open(id, signal, { aside: true });
  const { table } = session;
  offerRematch(session);
  const { view, steps } = await fetchHistory(id);
  const stage = await Stage.load(table, { act() {}, explain() {}, instruct() {} });
  if (signal.aborted) return;
  const upTo = (/** @type {number} */ count) => steps.slice(Math.max(0, count - RECENT), count);
  /** The number of steps played in the position that is wanted; the stage may still be on its way there. */
  let wanted = 0;
  let playing = false;
  let moving = false;

  const slider = h("input", { type: "range", min: 0, max: steps.length, "aria-label": t("page.step") });
  const toggle = iconButton("play", t("page.play_replay"), () => setPlaying(!playing), "primary");

  function draw() {
    const step = steps[wanted - 1];
    const won = wanted === steps.length && table.winner !== null;
    stage.draw(step?.view ?? view, upTo(wanted));
    stage.spotlight(won ? table.winner : (step?.details.seat ?? null));
    let headline = step ? t("page.turn_number", { turn: step.turn }) : t("page.replay");
    if (won) headline = t("page.wins", { name: table.seats[table.winner ?? 0].name });
    const told = step ? stage.tell(step) : "";
    stage.say(headline, told || t("page.replay_help"));
    slider.value = String(wanted);
    keepStep(wanted);
    set(slider, { "aria-valuetext": t("page.step_of", { step: wanted, steps: steps.length, told }) });
  }

  /** Goes to a position: by its animation if it is the next one, else at once. @param {number} count */
  async function seek(count) {
    wanted = Math.max(0, Math.min(steps.length, count));
    if (moving) return;
    moving = true;
    if (wanted === stage.shown + 1) await stage.play(upTo(wanted));
    draw();
    if (playing) await pause(350);
    moving = false;
    if (signal.aborted) return;
    if (wanted !== stage.shown) seek(wanted);
    else if (playing && wanted < steps.length) seek(wanted + 1);
    else setPlaying(false);
  }

  /** @param {boolean} on */
  function setPlaying(on) {
    playing = on;
    const label = on ? t("page.pause") : t("page.play_replay");
    fill(set(toggle, { "aria-label": label, title: label }), icon(on ? "pause" : "play"));
    if (on) seek(wanted < steps.length ? wanted + 1 : 0);
  }

  /** @param {number} count */
  function jump(count) {
    setPlaying(false);
    seek(count);
  }

  slider.addEventListener("input", () => jump(slider.valueAsNumber));
  /** @param {KeyboardEvent} event */
  function onKey({ key, target }) {
    const count = { ArrowLeft: wanted - 1, ArrowRight: wanted + 1, Home: 0, End: steps.length }[key];
    if (count !== undefined && target instanceof Element && !target.closest("input, dialog, .maze"))
      jump(count);
  }
  addEventListener("keydown", onKey, { signal });

  fill(
    stage.buttons,
    iconButton("back", t("page.previous_step"), () => jump(wanted - 1), ""),
    toggle,
    iconButton("next", t("page.next_step"), () => jump(wanted + 1), ""),
  );
  stage.bar.append(iconLink("close", t("page.back_to_table"), `#/table/${id}`));
  stage.talk.append(
    extend("replay", { table, stage, query }, signal),
    h("div", { class: "timeline" }, slider),
  );
  stage.element.classList.add("replay");
  setTitle(t("page.replay"));
  setPace(PACES[table.settings.speed] || PACES.fast);
  fill(root, stage.element);
  wanted = Math.max(0, Math.min(steps.length, Math.trunc(Number(query.get("step"))) || 0));
  draw();
}
