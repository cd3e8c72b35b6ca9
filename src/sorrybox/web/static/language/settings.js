/** This device's language, and whether it reads aloud. */
import { icon } from "../art/icons.js";
import { browserLanguage, chosenLanguage, language, offered, t } from "../lib/catalogue.js";
import { fill, h, loadStyles, set } from "../lib/dom.js";
import { openDialog, toast } from "../lib/messages.js";
import { readAloud, readingAloud, voice, whenVoicesChange } from "../lib/speech.js";
import { button, toggle } from "../lib/widgets.js";

/** Picking the browser's own language goes back to following the browser. @param {string} code */
function choose(code) {
  const before = chosenLanguage.get();
  // Modules word things as they load, so the page starts afresh. Without storage, that would lose its seats.
  if (chosenLanguage.set(code === browserLanguage() ? "" : code)) return location.reload();
  chosenLanguage.set(before);
  toast(t("language.not_kept"));
}

export async function openLanguages() {
  await loadStyles("language/language.css");
  const choices = Object.entries(offered).map(([code, name]) => {
    const pick = () => (code === language ? dialog.close() : choose(code));
    return set(button(name, pick, { kind: "big" }), { lang: code, "aria-pressed": code === language });
  });
  const dialog = openDialog(
    t("language.title"),
    h("div", { class: "languages" }, choices),
    h("p", { class: "soft" }, t("language.about")),
  );
}

/** In a table's settings. @param {HTMLElement} slot @param {unknown} _context @param {AbortSignal} signal */
export function mount(slot, _context, signal) {
  const aloud = h("div");
  function refresh() {
    const note = voice() ? t("aloud.about") : t("aloud.no_voice");
    const control = toggle(t("aloud.switch"), note, readingAloud.get() && Boolean(voice()), readAloud);
    control.querySelector("strong")?.prepend(icon("talk"));
    control.querySelector("input")?.toggleAttribute("disabled", !voice());
    fill(aloud, control).className = "read-aloud";
  }
  whenVoicesChange(refresh, signal);
  refresh();
  loadStyles("language/language.css");
  const current = t("language.current", { name: offered[language] });
  slot.prepend(aloud, button(current, openLanguages, { icon: "globe" }));
}
