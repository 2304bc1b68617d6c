import { Stored } from "../../shell/storage.js";

/** @typedef {{kept: import("./messages.js").Kept, path: number[]}} Snapshot */
/** @typedef {Record<"engine" | "numbers" | "heat" | "rates" | "threats", boolean> & {lines: number}} Display */

/** @type {Stored<{present: Snapshot | null, previous: Snapshot | null}>} */
export const keptStudy = new Stored("gomoku.analysis", { present: null, previous: null });

/** @type {Stored<Display>} */
export const keptDisplay = new Stored("gomoku.analysis-display", {
  engine: true,
  lines: 3,
  numbers: true,
  heat: true,
  rates: true,
  threats: true,
});
