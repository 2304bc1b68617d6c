import { h } from "../../shell/dom.js";

/** @import { Chunk } from "../library/messages.js" */

/** In base64 this stays well under the limit on one message. */
const CHUNK_BYTES = 2 << 20;
export const RECORD_FILES = ".sgf,.psq,.sav,.pos,.lib,.rif,.json,.pb,.txt,.xml";

/** The encodings that records are found in, by the labels that the server knows. */
export const ENCODINGS = [
  "UTF-8",
  "GBK",
  "Big5",
  "Shift_JIS",
  "EUC-KR",
  "windows-1251",
  "windows-1252",
];

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/**
 * Sends a file in pieces, until `send` returns false. It fails if the file can't be read.
 * @param {File} file
 * @param {string} encoding
 * @param {(chunk: Chunk) => boolean} send
 */
export async function upload(file, encoding, send) {
  const { name, size } = file;
  for (let offset = 0; offset === 0 || offset < size; offset += CHUNK_BYTES) {
    const data = await base64(file.slice(offset, offset + CHUNK_BYTES));
    if (!send({ name, size, offset, data, encoding })) return;
  }
}

/**
 * @param {{accept: string, multiple?: boolean}} options
 * @returns {Promise<File[]>} None if the visitor cancels.
 */
export async function pickFiles(options) {
  const input = h("input", { type: "file", ...options });
  await new Promise((resolve) => {
    input.onchange = input.oncancel = resolve;
    input.click();
  });
  return [...(input.files ?? [])];
}

/**
 * Takes files that are dropped anywhere on the page. Meanwhile `screen` shows the invitation.
 * @param {import("../../shell/screen.js").Screen} screen
 * @param {string} invitation
 * @param {(files: File[]) => void} take
 */
export function acceptDrops(screen, invitation, take) {
  /** @param {DragEvent} event */
  const handle = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "dragover") screen.dataset.dropping = invitation;
    else if (!event.relatedTarget) delete screen.dataset.dropping;
    if (event.type === "drop") take([...event.dataTransfer.files]);
  };
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, handle, { signal: screen.signal });
  }
}
