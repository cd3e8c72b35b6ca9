/** One lesson, and its small win. */
import { star } from "../art/star.js";
import { goOn, playExercise, tryAgain } from "../exercise/play.js";
import { readAloudButton } from "../language/buttons.js";
import { t } from "../lib/catalogue.js";
import { h } from "../lib/dom.js";
import { toastError } from "../lib/messages.js";
import { progress } from "../lib/progress.js";
import { say, speaks } from "../lib/speech.js";
import { fanfare } from "../table/effects.js";
import { isDone, LESSONS, lineFor, nextAfter } from "./lessons.js";

/** @import { Saying } from "../table/session.js" */
/** @import { Lesson } from "./lessons.js" */

/** The star just won, over those of all the lessons. */
const prize = () =>
  h("div", { class: "over-board lesson-prize" }, star(true), h("div", {}, LESSONS.map(isDone).map(star)));

/** @param {HTMLElement} root @param {Lesson} lesson @param {AbortSignal} signal */
export async function playLesson(root, lesson, signal) {
  /** @returns {Saying} */
  function won() {
    progress().raise("lessons", lesson);
    stage.board.element.after(prize());
    fanfare(root);
    const next = nextAfter(lesson);
    const command = goOn(t("learn.next"), next ? `/learn/${next}` : "/learn");
    return { headline: t("learn.well_done"), words: t(`lesson.${lesson}.won`), command };
  }

  /** @returns {Saying} */
  function missed() {
    const command = tryAgain(t("learn.again"), () => session.restart().catch(toastError));
    return { headline: t("learn.oops"), words: t("learn.try_again"), command };
  }

  const { session, stage } = await playExercise(
    root,
    {
      id: `lesson/${lesson}`,
      title: t(`lesson.${lesson}.title`),
      back: "#/learn",
      tip: (table) => lineFor(lesson, table),
      ended: ({ solved }) => (solved ? won() : missed()),
    },
    signal,
  );
  // A lesson has no settings, and is where a voice is most needed.
  stage.bar.appendChild(readAloudButton(signal)).addEventListener("click", () => {
    stage.mute.refresh();
    if (speaks()) say(stage.words.textContent, { wait: true });
  });
}
