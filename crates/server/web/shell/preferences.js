import { readRecord } from "./record.js";

/**
 * @typedef {object} Values
 * @property {import("./i18n.js").Language | null} language Null follows the browser.
 * @property {"light" | "dark" | null} scheme Null follows the system.
 * @property {"classic" | "minimal" | "realistic"} look
 * @property {boolean} sounds
 * @property {boolean} music
 * @property {boolean} speech
 */

/** The name under which the settings dialog stores them. */
export const PREFERENCES = "preferences";

/** @type {Values} */
const DEFAULTS = {
  language: null,
  scheme: null,
  look: "classic",
  sounds: true,
  music: false,
  speech: false,
};

/** How the visitor wants the app to look and sound. It dispatches `change`. */
class Preferences extends EventTarget {
  /** @type {Values} */
  values = { ...DEFAULTS, ...readRecord(`ludens.${PREFERENCES}`)?.data };

  /** @param {Partial<Values>} changes */
  change(changes) {
    this.values = { ...this.values, ...changes };
    this.dispatchEvent(new Event("change"));
  }
}

export const preferences = new Preferences();
