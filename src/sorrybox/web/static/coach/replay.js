/** The coach in a replay: at the moments that the review named, its advice; and at any step, a copy to play on in. */
import { namesOf, paragraph, say, t } from "../lib/catalogue.js";
import { fill, h, loadStyles, set } from "../lib/dom.js";
import * as speech from "../lib/speech.js";
import { button, singleTap } from "../lib/widgets.js";
import { playOn } from "./copies.js";
import { marking } from "./marks.js";
import { advicePages, pageElement, worsePage } from "./pages.js";
import { fetchReview } from "./review.js";

/** @import { Table, TurningPoint } from "../lib/types.js" */
/** @import { Stage } from "../table/stage.js" */
/** @import { Page } from "./pages.js" */

/** A mistake opens with both turns on the board. @param {TurningPoint} moment @param {string[]} names @returns {Page[]} */
function pagesOf({ kind, title, text, seat, advice }, names) {
  if (!advice) return [];
  if (kind === "best") return advicePages(advice, names, t("hints.praise", { title: say(title, names) }));
  const [better, ...reasons] = advicePages(advice, names);
  if (!advice.instead) return [better, ...reasons];
  const isTake = advice.actions[0].kind === "take";
  const heading = isTake ? say(text, names) : t("hints.played", { name: names[seat] });
  const played = worsePage(advice, advice.instead, names, heading);
  const note = t("hints.pink_is_better");
  played.words.push(" ", h("strong", { class: "legend" }, h("span", { class: "swatch better" }), note));
  return [
    { ...played, label: t("hints.compare"), spoken: paragraph(played.spoken, note) },
    better,
    ...reasons,
  ];
}

/**
 * @param {HTMLElement} slot
 * @param {{table: Table, stage: Stage, query: URLSearchParams}} context
 * @param {AbortSignal} signal
 */
export async function mount(slot, { table, stage, query }, signal) {
  await loadStyles("coach/coach.css");
  const names = namesOf(table);
  /** Of two at one step, the first is told. @type {TurningPoint[]} */
  let moments = [];
  const moment = () => moments.find(({ step, advice }) => advice && step === stage.shown);
  /** The turn that a person can try again from here, if the review named it. */
  const retry = () => {
    const here = moment();
    return here && table.seats[here.seat].kind !== "bot" ? here.turn : undefined;
  };
  const label = h("span");
  const copy = button(
    label,
    singleTap(() => playOn(table.id, stage.shown, retry())),
    { kind: "play-on" },
  );
  stage.talk.querySelector(".timeline")?.append(copy);

  function refresh(number = 0) {
    const here = moment();
    const pages = here ? pagesOf(here, names) : [];
    const page = pages[number];
    fill(label, retry() ? t("copy.retry") : t("copy.play_on"));
    copy.classList.toggle("primary", Boolean(retry()));
    set(copy, { disabled: table.winner !== null && stage.shown === table.steps, title: t("copy.note") });
    stage.board.suggest(page?.actions ?? [], marking(page?.marks ?? {}));
    const robbed = page?.marks.worse?.find((action) => action.kind === "take")?.color;
    for (const chip of stage.chips) chip.element.classList.toggle("worse", chip.seat.color === robbed);
    if (!page) return void fill(slot);
    const turn = () => {
      refresh((number + 1) % pages.length);
      slot.querySelector("button")?.focus();
    };
    fill(slot, pageElement(pages, number, turn));
    speech.say(page.spoken);
  }
  stage.addEventListener("draw", () => refresh(), { signal });
  refresh();
  if (!query.has("coach")) return;
  const { mistakes, best_turns, turning_points } = await fetchReview(table.id);
  moments = [...mistakes, ...best_turns, ...turning_points];
  if (!signal.aborted) refresh();
}
