/** The members, and adding, changing and removing one. */
import { facePicture, MEMBER_FACES } from "../art/faces.js";
import { t } from "../lib/catalogue.js";
import { fill, h, set } from "../lib/dom.js";
import { announceChange, household, members } from "../lib/household.js";
import { confirmed, openDialog, toast, toastError } from "../lib/messages.js";
import { choosePlayer } from "../lib/progress.js";
import { newId, stored } from "../lib/storage.js";
import { call } from "../lib/transport.js";
import { button } from "../lib/widgets.js";
import { ensureHousehold } from "./belonging.js";
import { claimGuestEntries, guestEntries } from "./entries.js";
import { faceButton } from "./faces.js";
import { sync } from "./sync.js";

/** @import { Member } from "../lib/types.js" */

/** @param {string} member @param {string} name @param {string} face */
async function put(member, name, face) {
  await call("put_member", { key: await ensureHousehold(), member, name, face });
  await sync().catch(toastError);
}

/** @param {string} chosen */
function faceChoice(chosen) {
  const faces = MEMBER_FACES.map((face) => {
    const radio = h("input", { type: "radio", name: "face", value: face, checked: face === chosen });
    return h(
      "label",
      {},
      set(radio, { class: "over-label", "aria-label": t(`family.face.${face}`) }),
      facePicture(face),
    );
  });
  return h("fieldset", { class: "face-choice" }, h("legend", {}, t("family.pick_face")), h("div", {}, faces));
}

/** @param {Member} member */
async function remove({ id, name }) {
  const [question, note] = [t("family.ask_remove", { name }), t("family.remove_note", { name })];
  if (!(await confirmed(question, note, t("family.remove")))) return;
  await call("remove_member", { key: household()?.key ?? "", member: id });
  await sync();
}

/** @param {Member} [member] none for someone new */
function openMember(member) {
  const id = member?.id ?? newId();
  const free = MEMBER_FACES.find((face) => members().every((other) => other.face !== face));
  const name = h("input", { class: "field", value: member?.name, autocomplete: "off", required: true });
  const trouble = h("p", { class: "aside", role: "alert", hidden: true });
  const save = h("button", { class: "button primary" }, t("page.save"));
  const leave = () => member && remove(member).then(() => dialog.close(), toastError);
  const form = h(
    "form",
    { class: "stack" },
    h("label", { class: "member-name" }, t("page.name"), name),
    faceChoice(member?.face ?? free ?? MEMBER_FACES[0]),
    trouble,
    h("div", { class: "row" }, save, member && button(t("family.remove"), leave, { icon: "trash" })),
  );
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    save.disabled = true;
    try {
      await put(id, name.value, String(new FormData(form).get("face")));
      dialog.close();
    } catch (error) {
      fill(trouble, /** @type {Error} */ (error).message).hidden = false;
    }
    save.disabled = false;
  });
  const dialog = openDialog(member ? t("family.change_person") : t("family.add_person"), form);
  if (!member) name.focus();
}

/** They may be a visitor's, so the question stays folded once it has been. */
const isAsking = stored("ask-whose", 1, true);

/** @param {Member} member */
async function claim({ id, name }) {
  const [question, note] = [t("family.ask_claim", { name }), t("family.claim_note", { name })];
  if (!(await confirmed(question, note, t("family.claim")))) return;
  claimGuestEntries(id);
  choosePlayer(id);
  announceChange();
  toast(t("family.claimed", { name }));
}

/** @param {Member[]} people @param {(member: Member) => unknown} tap */
function facesOf(people, tap) {
  const faces = people.map((member) => faceButton(member, () => tap(member)));
  return h("div", { class: "member-faces" }, faces);
}

/** Asks whose the stars, lessons and guide are that this browser has from before. */
function inheritance() {
  if (!guestEntries().length || !members().length) return null;
  const question = h(
    "details",
    { class: "aside inheritance", open: isAsking.get() },
    h("summary", {}, t("family.whose")),
    facesOf(members(), claim),
  );
  question.addEventListener("toggle", () => isAsking.set(question.open));
  return question;
}

function removedMembers() {
  const gone = household()?.members.filter(({ removed }) => removed) ?? [];
  const faces = facesOf(gone, ({ id, name, face }) => put(id, name, face).catch(toastError));
  return gone.length > 0 && h("details", {}, h("summary", {}, t("family.bring_back")), faces);
}

export const addButton = (kind = "") =>
  button(t("family.add_person"), () => openMember(), { icon: "plus", kind });

export const membersCard = () =>
  h(
    "section",
    { class: "card stack members" },
    h("h2", {}, t("family.members")),
    facesOf(members(), openMember),
    h("div", { class: "row" }, addButton(members().length < 2 ? "primary" : "")),
    inheritance(),
    removedMembers(),
  );
