/** The Family screen, and `#/family/join/KEY`, which pairs a device. */
import { facePicture, MEMBER_FACES } from "../art/faces.js";
import { t } from "../lib/catalogue.js";
import { fill, h, loadStyles } from "../lib/dom.js";
import { household, pairing } from "../lib/household.js";
import { confirmed, toastError } from "../lib/messages.js";
import { isApp } from "../lib/platform.js";
import { setTitle } from "../lib/router.js";
import { ownersKey } from "../lib/tables.js";
import { call, isOffline } from "../lib/transport.js";
import { button, pageHead } from "../lib/widgets.js";
import { leave, recover } from "./belonging.js";
import { askingButton, backupButton, devicesCard, offerToJoin } from "./devices.js";
import { addButton, membersCard } from "./members.js";
import { latestCard, podiumCard } from "./scores.js";
import { sync } from "./sync.js";

/** @import { Recoverable, Scores } from "../lib/types.js" */

/** How often the screen asks what the other devices have played. */
const LOOK_MS = 10_000;

/** @param {string} homeKey @param {Recoverable} household */
function recoveryButton(homeKey, { id, names }) {
  async function ask() {
    if (!(await confirmed(t("family.recover"), t("family.replace.text"), t("family.replace.verb")))) return;
    await recover(homeKey, id);
    dispatchEvent(new HashChangeEvent("hashchange"));
  }
  const whose = h("div", { class: "soft" }, t("family.notes", { notes: names }));
  return button(h("div", {}, t("family.recover"), whose), () => ask().catch(toastError));
}

/** For the server's owner, whose browser has lost a key. It shows each household that there is to get back. */
function recovery() {
  const [slot, key] = [h("div", { class: "extension stack" }), ownersKey.get()];
  if (key)
    call("household_at_home", { key }).then(
      ({ households }) => slot.append(...households.map((each) => recoveryButton(key, each))),
      (error) => isOffline(error) || toastError(error),
    );
  return slot;
}

const welcome = () =>
  h(
    "section",
    { class: "card stack welcome" },
    h("div", { class: "crowd" }, MEMBER_FACES.slice(0, 4).map(facePicture)),
    h("h2", {}, t("family.welcome")),
    h("p", {}, t("family.welcome_text")),
    addButton("primary big"),
    !isApp && h("p", { class: "soft" }, t("family.elsewhere")),
    backupButton(),
    !household() && recovery(),
  );

const shutOut = () =>
  h(
    "section",
    { class: "card stack welcome" },
    h("p", { role: "alert" }, t("household.wrong_key")),
    askingButton("leave", leave),
    recovery(),
  );

/** @param {HTMLElement} root @param {import("../lib/router.js").Visit} visit */
export async function show(root, { path: [verb, key], signal }) {
  // The key leaves the address bar, and this tab's history, at once.
  if (verb === "join") history.replaceState(null, "", "#/family/join");
  await loadStyles("household/family.css", "css/dialogs.css");
  const trouble = h("p", { class: "aside", role: "status", hidden: true });
  const body = h("div", { class: "family", "data-household": true });
  setTitle(t("family.title"));
  root.className = "page";
  fill(root, pageHead(t("family.title")), trouble, body);
  if (verb === "join" && key)
    return offerToJoin(body.appendChild(h("section", { class: "card stack welcome" })), key);

  /** @type {Scores | undefined} */
  let scores;
  let drawn = "";
  function draw() {
    if (!household()?.members.length) return fill(body, pairing.get()?.shutOut ? shutOut() : welcome());
    return fill(
      body,
      scores ? podiumCard(scores) : h("section", { class: "card scores", "aria-busy": true }),
      h("div", { class: "stack" }, membersCard(), scores && latestCard(scores, look), devicesCard()),
    );
  }
  /** @param {Error} error */
  function tell(error) {
    fill(trouble, error.message).hidden = !household() && !isOffline(error);
  }
  async function look() {
    const key = household()?.key;
    if (key) scores = await call("scores", { key });
    // Drawing again would take the focus off a button, and fold what is open.
    const state = JSON.stringify(scores);
    if (key && state !== drawn) draw();
    drawn = state;
  }
  async function refresh() {
    const failure = (await Promise.allSettled([look(), sync()])).find((each) => each.status === "rejected");
    if (failure) tell(failure.reason);
    else trouble.hidden = true;
  }
  body.addEventListener("household", () => {
    draw();
    look().catch(tell);
  });
  const timer = setInterval(() => document.hidden || refresh(), LOOK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  draw();
  await refresh();
}
