/** One puzzle. A wrong answer is shown failing, then comes a nudge, and then the answer is on offer. */
import { diePicture } from "../art/dice.js";
import { icon } from "../art/icons.js";
import { goOn, playExercise, tryAgain } from "../exercise/play.js";
import { paragraph, say, t } from "../lib/catalogue.js";
import { fill, h, set } from "../lib/dom.js";
import { linkOffer } from "../lib/link-offer.js";
import { openDialog, toast, toastError } from "../lib/messages.js";
import { say as sayAloud } from "../lib/speech.js";
import { call } from "../lib/transport.js";
import { iconButton, singleTap } from "../lib/widgets.js";
import { fanfare } from "../table/effects.js";
import { shortcutOf } from "../table/keys.js";
import { starRow } from "./stars.js";
import { award, MOST_STARS, nameOf, noteHelp, starsLeft, starsOf } from "./trail.js";

/** @import { ExerciseOutcome, KnownRoll } from "../lib/types.js" */
/** @import { Saying } from "../table/session.js" */
/** @import { Stop, Trail } from "./trail.js" */

/** @param {KnownRoll} roll */
const comingRoll = (roll) =>
  h(
    "span",
    { role: "img", "aria-label": t("puzzle.next_roll", roll), title: t("puzzle.next_roll", roll) },
    icon("next"),
    diePicture("blue", roll.blue),
    diePicture("red", roll.red),
  );

/** @param {Stop} puzzle */
function offerLink({ id }) {
  const url = `${location.origin}${location.pathname}#/puzzles/${id}`;
  openDialog(t("puzzle.link"), linkOffer(url, t("puzzle.link")));
}

/** @param {HTMLElement} root @param {Trail} trail @param {Stop} puzzle @param {AbortSignal} signal */
export async function playPuzzle(root, trail, puzzle, signal) {
  const words = await call("puzzle", { puzzle: puzzle.id }, { signal });
  const back = `/puzzles?grade=${puzzle.grade}`;
  const [goal, coming, prize] = [
    h("span"),
    h("span", { class: "coming" }),
    h("div", { class: "over-board puzzle-prize" }),
  ];
  const helpButton = iconButton("bulb", t("puzzle.nudge"), singleTap(help), "hint-button");
  const starsAtFirst = starsLeft(puzzle);
  let [stars, nudged] = [starsAtFirst, false];

  /** From now on, the help button shows the answer. */
  function nudge() {
    [stars, nudged] = [Math.min(stars, noteHelp(puzzle, "nudged")), true];
    const label = t("puzzle.answer");
    fill(set(helpButton, { "aria-label": label, title: label }), icon("eye"));
    stage.advise(h("p", { class: "nudge" }, icon("bulb"), say(words.nudge)));
    sayAloud(say(words.nudge));
  }

  /** @param {Promise<unknown>} going to the first position */
  function afresh(going) {
    fill(prize);
    stage.advise(null);
    return going.catch(toastError);
  }

  async function retry() {
    await afresh(session.restart());
    if (stars < MOST_STARS) nudge();
  }

  async function help() {
    if (nudged) {
      stars = noteHelp(puzzle, "shown");
      return afresh(session.showAnswer());
    }
    if (session.outcome) await afresh(session.restart());
    nudge();
  }

  /** @param {ExerciseOutcome} outcome @returns {Saying} */
  function ended({ solved, words: verdict }) {
    const told = verdict ? say(verdict, session.names) : "";
    stage.element.classList.add("ended");
    if (session.answerShown)
      return {
        headline: say(words.trick),
        words: say(words.lesson),
        command: tryAgain(t("puzzle.your_go"), retry),
      };
    if (!solved) {
      // The nudge comes with the next attempt, and the answer only after that.
      const why = paragraph(told, nudged && t("puzzle.stuck"));
      helpButton.classList.toggle("offered", nudged);
      stars = Math.min(stars, noteHelp(puzzle, "nudged"));
      return { headline: t("puzzle.not_quite"), words: why, command: tryAgain(t("puzzle.again"), retry) };
    }
    award(puzzle, stars);
    // The help that cost them was on an earlier visit, and may be forgotten.
    if (starsAtFirst < MOST_STARS && starsOf(puzzle) < MOST_STARS) toast(t("puzzle.tomorrow"));
    const label = t("puzzle.with_stars", { name: nameOf(puzzle), stars, most: MOST_STARS });
    fill(prize, set(starRow(stars), { role: "img", "aria-label": label }));
    fanfare(root);
    const next = trail.nextAfter(puzzle);
    const command = goOn(t("puzzle.next"), next ? `/puzzles/${next.id}` : back);
    const trick = h("strong", {}, t("puzzle.trick", { trick: words.trick }));
    return { headline: told, words: h("p", {}, trick, " ", say(words.lesson)), command };
  }

  const { session, stage } = await playExercise(
    root,
    {
      id: `puzzle/${puzzle.id}`,
      title: nameOf(puzzle),
      back: `#${back}`,
      goal: h("p", {}, goal, " ", coming),
      ended,
    },
    signal,
  );

  function showComingRolls() {
    const shown = session.table.events.slice(0, stage.shown);
    const rolled = shown.filter(({ details }) => details.kind === "roll").length;
    fill(coming, words.rolls.slice(rolled).map(comingRoll));
    if (!session.outcome) stage.element.classList.remove("ended");
    // A nudge stands in for the instructions, which are needed again once play begins.
    if (stage.advice && shown.length) stage.advise(null);
  }

  fill(goal, say(words.goal, session.names));
  showComingRolls();
  stage.addEventListener("draw", showComingRolls, { signal });
  stage.element.classList.add("puzzle");
  stage.board.element.after(prize);
  stage.buttons.prepend(set(helpButton, { "aria-keyshortcuts": "H" }));
  stage.bar.querySelector("h1")?.after(
    iconButton("again", t("puzzle.start_again"), retry),
    iconButton("link", t("puzzle.link"), () => offerLink(puzzle)),
  );
  addEventListener("keydown", (event) => shortcutOf(event) === "h" && help(), { signal });
  const rolls = words.rolls.map((roll) => t("puzzle.next_roll", roll));
  sayAloud(paragraph(goal.textContent, ...rolls));
}
