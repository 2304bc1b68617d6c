import { percent } from "../../shell/i18n.js";
import { t } from "./strings.js";

/** @import { BestLine, Color, Step } from "./messages.js" */

export const PASS = "--";

/** @type {Record<NonNullable<Step["remark"]>, string>} */
export const GLYPHS = { inaccuracy: "?!", mistake: "?", blunder: "??", "missed-win": "×" };

/** @param {string} move */
export const spell = (move) => (move === PASS ? t("pass") : move);

/** @param {number} plies Of both sides, up to the five. */
export const winnersMoves = (plies) => Math.ceil(plies / 2);

/**
 * The chances of the side that leads.
 * @param {number} evaluation
 */
export function chancesOf(evaluation) {
  const leader = evaluation < 0.5 ? "white" : "black";
  return t(`chances.${leader}`, { chances: percent(rateFor(leader, evaluation)) });
}

/**
 * @param {Color} color
 * @param {number} evaluation
 */
export const rateFor = (color, evaluation) => (color === "black" ? evaluation : 1 - evaluation);

/**
 * Who wins by force and in how many moves, or else who leads.
 * @param {BestLine} line
 */
export function scoreOf({ evaluation, forced }) {
  if (!forced) return chancesOf(evaluation);
  return t(`forced.${forced[0]}`, { count: winnersMoves(forced[1]) });
}

/**
 * The same in a few characters, for the side that starts the line.
 * @param {BestLine} line
 * @param {Color} color
 */
export function briefScoreOf({ evaluation, forced }, color) {
  if (!forced) return percent(rateFor(color, evaluation));
  return t(forced[0] === color ? "forced.win" : "forced.loss", { count: winnersMoves(forced[1]) });
}
