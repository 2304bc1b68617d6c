import { loadStrings } from "../shell/i18n.js";

/** @typedef {keyof typeof import("./strings/en.json")} Key */

/** @type {import("../shell/i18n.js").Translate<typeof import("./strings/en.json")>} */
export const t = await loadStrings(import.meta.resolve("./strings/"));

/**
 * What users call a scene, a behaviour or a slider.
 * @param {string} name
 */
export const nameOf = (name) => t(/** @type {Key} */ (`name.${name}`));

/** @param {string} demo */
export const about = (demo) => t(/** @type {Key} */ (`about.${demo}`));
