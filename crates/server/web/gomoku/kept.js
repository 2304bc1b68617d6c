import { Stored } from "../shell/storage.js";

/** @typedef {{numbers: boolean, forbidden: boolean, evaluation: boolean}} Display */
/** @typedef {Pick<import("./messages.js").View, "saved" | "seats" | "paused" | "terms" | "spent">} Table */

/** @type {Stored<Display>} */
export const keptDisplay = new Stored("gomoku.display", {
  numbers: false,
  forbidden: true,
  evaluation: true,
});

/** @type {Stored<Table | null>} The game in progress, and who plays it. */
export const keptTable = new Stored("gomoku.table", null);
