/** What a backup takes from the app's database. It needs no engine, so games can be saved from a broken app. */
import { allRows, pagesIn, transact } from "../app/database.js";
import { askToPersist } from "../app/persistence.js";
import { state, watch } from "../app/state.js";
import { t } from "../lib/catalogue.js";
import { fill, h } from "../lib/dom.js";
import { DEVICE_KEY } from "../lib/household.js";
import { parsed } from "./entries.js";

const FOLDER = `${DEVICE_KEY.slice(0, 32)}/`;

/** The household's pages whose names begin so, but for any that is damaged. @param {Record<string, string>} pages @param {string} start */
const under = (pages, start) =>
  Object.entries(pages).flatMap(([key, text]) => {
    const page = key.startsWith(FOLDER + start) && parsed(text);
    return page ? [[key.slice((FOLDER + start).length), page]] : [];
  });

export async function contents() {
  const [tables, pages] = await Promise.all([
    allRows(),
    transact("readonly", (stores) => pagesIn(stores, [FOLDER])),
  ]);
  return {
    tables,
    members: under(pages, "members").flatMap(([, members]) => members),
    results: under(pages, "result/").map(([, result]) => result),
    entries: under(pages, "topic/").flatMap(([topic, entries]) =>
      Object.entries(entries).map(([id, [rank, text]]) => ({ topic, id, rank, text })),
    ),
  };
}

/** What the dialog says above and below its buttons. @param {AbortSignal} signal */
export function aboutBackups(signal) {
  const promise = h("p", { class: "soft" });
  watch(() => fill(promise, state.persistent ? t("app.persistent") : t("app.not_persistent")), signal);
  askToPersist(true);
  return [h("p", {}, t("app.backup_about")), promise];
}
