import { loadStrings } from "../../shell/i18n.js";

/** @type {import("../../shell/i18n.js").Translate<typeof import("./strings/en.json")>} */
export const t = await loadStrings(import.meta.resolve("./strings/"));
