/**
 * What `localStorage` holds under a key. It is apart from `storage.js`, whose warnings need strings,
 * because the choice of language is read before any string is.
 * @param {string} key
 * @returns {{version: number, data: any} | null} Nothing if storage is empty, off or damaged.
 */
export function readRecord(key) {
  try {
    const record = JSON.parse(localStorage.getItem(key) ?? "null");
    return record?.version >= 1 && "data" in record ? record : null;
  } catch {
    return null;
  }
}
