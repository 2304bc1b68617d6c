import { MAX_MESSAGE_MB } from "./connection.js";
import { h } from "./dom.js";
import { toast } from "./notices.js";
import { t } from "./strings.js";

/**
 * Offers a file to save.
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Asks for a text file. Gives nothing if the visitor cancels, or is told that it is too large.
 * @param {string} accept Such as `.json,.txt`.
 * @returns {Promise<{name: string, text: string} | null>}
 */
export async function pickTextFile(accept) {
  const input = h("input", { type: "file", accept });
  await new Promise((resolve) => {
    input.onchange = input.oncancel = resolve;
    input.click();
  });
  const file = input.files?.[0];
  if (!file) return null;
  if (file.size > MAX_MESSAGE_MB << 20) {
    toast(t("fileTooLarge", { name: file.name, limit: MAX_MESSAGE_MB }), "error");
    return null;
  }
  return { name: file.name, text: await file.text() };
}
