/** In a replay: a link to the position that is shown. */
import { t } from "../lib/catalogue.js";
import { openDialog, toastError } from "../lib/messages.js";
import { call } from "../lib/transport.js";
import { iconButton } from "../lib/widgets.js";
import { offerGameLink } from "../send/dialog.js";

/** @param {HTMLElement} _slot @param {import("../extensions.js").Places["replay"]} context */
export function mount(_slot, { table, stage }) {
  async function share() {
    const page = location.origin + location.pathname;
    const link = await call("position_link", { table: table.id, steps: stage.shown, page });
    openDialog(t("position.share"), offerGameLink(t("position.share_help"), link));
  }
  stage.mute.element.after(iconButton("link", t("position.share"), () => share().catch(toastError)));
}
