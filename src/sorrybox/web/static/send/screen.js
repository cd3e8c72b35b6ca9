/** Opening a game's link: the one in the address, or one that is pasted. */
import { pawnPicture } from "../art/pawn.js";
import { t } from "../lib/catalogue.js";
import { fill, h, loadStyles } from "../lib/dom.js";
import { go, setTitle } from "../lib/router.js";
import { myTables, TOKENS_AT_ONCE, withNewToken } from "../lib/tables.js";
import { call, isOffline } from "../lib/transport.js";
import { button, pageHead } from "../lib/widgets.js";
import { lastSpeed } from "../setup/plan.js";
import { forgetDice } from "../table/fair-dice.js";

/** @import { OpenedLink } from "../lib/types.js" */
/** @import { Visit } from "../lib/router.js" */

/** As much as a request may hold, which is enough for the service to refuse a text as too long. */
const LONGEST = 16_000;
/** A position's link, or its code alone. */
const POSITION = /(?:^|#\/position\/)((?:shakin|ubuild)\d+-\w*)/;

/** @param {string} text */
async function open(text) {
  const link = text.slice(0, LONGEST);
  const own = (await myTables()).filter(({ host }) => host).map(({ token }) => token);
  const request = { link, tokens: own.slice(0, TOKENS_AT_ONCE), settings: { speed: lastSpeed.get() } };
  const opened = await withNewToken(link, (token) => call("open_link", { ...request, token }));
  if (opened.arrival === "moved" || opened.arrival === "moved_mine") forgetDice(opened.id);
  return opened;
}

/** Back then skips the link, which has done its work. @param {OpenedLink} opened */
const enter = ({ id, seen }) => go(`/table/${id}?seen=${seen}`, { replace: true });

/** @param {OpenedLink} opened */
function news(opened) {
  const { arrival, names } = opened;
  const isNew = arrival === "new";
  return h(
    "div",
    { class: "card stack notice" },
    pawnPicture("blue", isNew ? "" : "waiting"),
    h("h1", {}, t(`send.heading.${arrival}`)),
    h("p", { role: "status" }, t(`send.arrival.${arrival}`)),
    isNew && names.length > 0 && h("p", {}, t("send.you_play", { names })),
    isNew && h("p", { class: "soft" }, t("send.trust")),
    button(t("send.go"), () => enter(opened), { icon: "play", kind: "primary big" }),
  );
}

/** @param {(text: string) => unknown} submit @param {string} [refusal] of the link that was tried last */
function pasteForm(submit, refusal) {
  const field = h("input", { class: "field", autocomplete: "off", autocapitalize: "off", required: true });
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    submit(field.value);
  };
  const form = h(
    "form",
    { class: "join", onsubmit },
    h("label", {}, t("send.paste"), field),
    h("button", { class: "button primary" }, t("send.open_it")),
  );
  const why = refusal && h("p", { class: "aside", role: "alert" }, refusal);
  return h("div", { class: "page" }, pageHead(t("send.open")), h("div", { class: "card stack" }, why, form));
}

/** @param {HTMLElement} root @param {Visit} visit */
export async function show(root, { path: [code], signal }) {
  /** @param {string} text */
  async function attempt(text) {
    const position = POSITION.exec(text.replace(/\s/g, ""));
    if (position) return go(`/position/${position[1]}`);
    fill(root, h("p", { class: "notice loading", role: "status" }, t("send.opening")));
    try {
      const opened = await open(text);
      if (signal.aborted) return;
      if (opened.arrival === "moved") enter(opened);
      else fill(root, news(opened));
    } catch (error) {
      // The router comes back to a link in the address once the server does.
      if (isOffline(error) && text === location.hash) throw error;
      fill(root, pasteForm(attempt, /** @type {Error} */ (error).message));
    }
  }
  setTitle(t("send.open"));
  await loadStyles("css/dialogs.css");
  if (code) await attempt(location.hash);
  else fill(root, pasteForm(attempt));
}
