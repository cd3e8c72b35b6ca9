/** The next game's dice and Claw odds, in the workshop's editor, and saving them as the house rules. */
import { t } from "../lib/catalogue.js";
import { fill, h, loadStyles } from "../lib/dom.js";
import { toast } from "../lib/messages.js";
import { call } from "../lib/transport.js";
import { button } from "../lib/widgets.js";
import { differences, differs } from "../setup/design.js";
import { houseRules } from "../setup/help.js";
import { diceButton } from "../workshop/dice.js";

/** @import { UBuildDice } from "../lib/types.js" */
/** @import { Equipment } from "../setup/help.js" */

/** @param {Equipment} equipment @param {() => void} changed */
export async function diceSection(equipment, changed) {
  const [kit] = await Promise.all([call("workshop", {}), loadStyles("workshop/dice.css")]);
  const saving = h("div", { class: "stack" });
  const opener = diceButton(() => equipment.design, change, kit);

  /** @param {Partial<UBuildDice>} dice */
  function change(dice) {
    if (!differs(dice, equipment.design)) return;
    Object.assign(equipment.edits, differences(dice, equipment.design));
    draw();
    changed();
  }

  function save() {
    houseRules.set(differences(equipment.design, equipment.usual));
    toast(t("fair.saved"));
    draw();
    opener.element.focus();
  }

  function draw() {
    const { design, house, usual } = equipment;
    const note = differs(house, usual) && h("p", { class: "soft" }, t("fair.house_rules"));
    fill(saving, differs(design, house) ? button(t("fair.save"), save, { icon: "home" }) : note);
    opener.draw();
  }

  draw();
  return h("div", { class: "stack" }, opener.element, saving);
}
