import { positionQuery } from "./sketch.js";

/** @import { Color, Rule, Stone } from "../messages.js" */

/**
 * The address of a game on the analysis board. Stones without a number stand before its moves.
 * @param {{rule: Rule, size: number, stones: Stone[]}} board
 * @param {{turn: Color, moves: string} & Record<string, string>} more Who made the first move,
 *   the moves, and further parameters.
 */
export function analysisAddress({ rule, size, stones }, more) {
  const before = stones.filter(({ number }) => number === null);
  return addressOf({ rule, ...Object.fromEntries(positionQuery(size, before)), ...more });
}

/** @param {Record<string, string>} parameters The empty ones are left out. */
export function addressOf(parameters) {
  const given = Object.entries(parameters).filter(([, value]) => value);
  return `#/gomoku/analysis?${new URLSearchParams(given)}`;
}
