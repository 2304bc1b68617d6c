import { Stored } from "../shell/storage.js";

/** @import { Rules } from "./messages.js" */

/** @typedef {{route: boolean, search: boolean, reach: boolean}} Overlays */

/**
 * @typedef {object} Kept
 * @property {string} level A gallery level's id, `own` or `file`.
 * @property {"play" | "watch" | "edit"} mode
 * @property {Record<string, string>} drafts The text of each level that was edited.
 * @property {{name: string, text: string, grid: boolean} | null} file The last file opened.
 * @property {Rules} rules
 * @property {Overlays} overlays
 */

/** @type {Kept} */
const INITIAL = {
  level: "meadow",
  mode: "play",
  drafts: {},
  file: null,
  rules: {
    form: "small",
    noRunning: false,
    noHighJump: false,
    noHarm: false,
    noGlitch: true,
    hold: 1,
  },
  overlays: { route: true, search: true, reach: false },
};

export const stored = new Stored("platformer", INITIAL);

const WIDTH = 60;

/** What `own` is before it is edited. */
export const BLANK_LEVEL = [
  ...Array(13).fill("-".repeat(WIDTH)),
  `--M${"-".repeat(WIDTH - 7)}F---`,
  ...Array(2).fill("X".repeat(WIDTH)),
]
  .map((row) => `${row}\n`)
  .join("");
