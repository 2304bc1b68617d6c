import { loadStrings } from "../shell/i18n.js";

/** @type {import("../shell/i18n.js").Translate<typeof import("./strings/en.json")>} */
export const t = await loadStrings(import.meta.resolve("./strings/"));

/**
 * A string whose key is only known at run time.
 * @param {string} key
 */
export const named = (key) => t(/** @type {Parameters<typeof t>[0]} */ (key));
