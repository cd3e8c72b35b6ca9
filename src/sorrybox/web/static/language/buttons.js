/** The start screen's two small buttons: the language, and reading aloud. */
import { t } from "../lib/catalogue.js";
import { set } from "../lib/dom.js";
import { toastError } from "../lib/messages.js";
import { readAloud, readingAloud, voice, whenVoicesChange } from "../lib/speech.js";
import { iconButton } from "../lib/widgets.js";

/** It shows only once the device has a voice for the language. @param {AbortSignal} signal */
export function readAloudButton(signal) {
  const element = iconButton("talk", t("aloud.switch"), () => {
    readAloud(!readingAloud.get());
    refresh();
  });
  const refresh = () => set(element, { "aria-pressed": readingAloud.get(), hidden: !voice() });
  whenVoicesChange(refresh, signal);
  return refresh();
}

export const languageButton = () =>
  iconButton("globe", t("language.title"), () =>
    import("./settings.js").then(({ openLanguages }) => openLanguages(), toastError),
  );
