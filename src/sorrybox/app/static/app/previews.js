/** Unfinished games as they were last drawn, so that one can be drawn again before the engine is up. */
import { result, transact } from "./database.js";
import { VERSION } from "./state.js";

/** @import { Table } from "../lib/types.js" */

/**
 * A preview can be made again, so it needn't wait for the disk, and may fail.
 * @param {{table: Table, token: string | null}} session
 */
export function keepPreview({ table, token }) {
  const write = async (/** @type {import("./database.js").Stores} */ { previews }) => {
    if (table.status === "over") previews.delete(table.id);
    else previews.put({ build: VERSION, table, token }, table.id);
  };
  transact("readwrite", write, "relaxed").catch(() => {});
}

/** Only if it shows the table just as that is stored. @param {string} id @returns {Promise<Table | undefined>} */
export const previewOf = (id) =>
  transact("readonly", async ({ heads, previews }) => {
    const [head, kept] = await Promise.all([result(heads.get(id)), result(previews.get(id))]);
    const isTrue = kept.build === VERSION && kept.table.revision === JSON.parse(head).progress.revision;
    return isTrue ? kept.table : undefined;
  }).catch(() => undefined);

/** The unfinished game that was played last. @returns {Promise<{id: string, token?: string} | undefined>} */
export const lastGame = () =>
  transact("readonly", async ({ heads, previews }) => {
    const ids = await result(previews.getAllKeys());
    const texts = await Promise.all(ids.map((id) => result(heads.get(id))));
    const games = texts.map((text, index) => ({ id: ids[index], ...JSON.parse(text ?? "{}") }));
    const [{ id }] = games
      .filter(({ progress }) => progress?.winner === null)
      .sort((a, b) => b.updated - a.updated);
    return { id, token: (await result(previews.get(id))).token };
  }).catch(() => undefined);
