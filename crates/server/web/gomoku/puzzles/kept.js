import { Stored } from "../../shell/storage.js";

/**
 * @typedef {object} Progress
 * @property {Record<string, "solved" | "helped" | undefined>} results By each puzzle's id.
 * @property {string | null} current The id of the puzzle on the board.
 * @property {boolean} usesOwn Whether the coach's set is the open one.
 */

/** @type {Stored<Progress>} */
export const keptProgress = new Stored("gomoku.puzzles", {
  results: {},
  current: null,
  usesOwn: false,
});

/** @type {Stored<{name: string, saved: string} | null>} The last set that a coach loaded. */
export const keptSet = new Stored("gomoku.puzzle-set", null);
