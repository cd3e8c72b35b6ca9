/** Sending a file as its bytes, so that the service can tell how it was encoded. */
import { call } from "./transport.js";

/** @import { Upload } from "./types.js" */

/** @param {File} file @returns {Promise<Upload>} */
export async function upload(file) {
  // One byte too many is enough for the service to refuse a file as too large.
  const { file_bytes } = await call("defaults", {});
  const bytes = new Uint8Array(await file.slice(0, file_bytes + 1).arrayBuffer());
  return { name: file.name, content: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
}
