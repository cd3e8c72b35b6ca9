/** The button that silences the page. */
import { icon } from "../art/icons.js";
import { t } from "../lib/catalogue.js";
import { fill, set } from "../lib/dom.js";
import { muted } from "../lib/sound.js";
import { iconButton } from "../lib/widgets.js";

export class MuteButton {
  element = iconButton("sound", t("page.mute"), () => {
    muted.set(!muted.get());
    this.refresh();
  });

  constructor() {
    this.refresh();
  }

  refresh() {
    fill(set(this.element, { "aria-pressed": muted.get() }), icon(muted.get() ? "muted" : "sound"));
  }
}
