import { loadStrings } from "./i18n.js";

/** @type {import("./i18n.js").Translate<typeof import("./strings/en.json")>} */
export const t = await loadStrings(import.meta.resolve("./strings/"));
