import { LANGUAGE } from "../../shell/i18n.js";
import { t } from "./strings.js";

/** @import { BestLine, Step } from "./messages.js" */

export const PASS = "--";
export const percent = new Intl.NumberFormat(LANGUAGE, { style: "percent" }).format;
export const roughly = new Intl.NumberFormat(LANGUAGE, { notation: "compact" }).format;

/** @type {Record<NonNullable<Step["remark"]>, string>} */
export const GLYPHS = { inaccuracy: "?!", mistake: "?", blunder: "??", "missed-win": "×" };

/** @param {string} move */
export const spell = (move) => (move === PASS ? t("pass") : move);

/** @param {number} plies Of both sides, up to the five. */
export const winnersMoves = (plies) => Math.ceil(plies / 2);

/**
 * Black's chances, or who wins by force and in how many moves.
 * @param {Pick<BestLine, "evaluation" | "forced">} line
 * @param {boolean} [isShort]
 */
export function scoreOf({ evaluation, forced }, isShort) {
  if (forced) {
    return t(`forced.${isShort ? "short." : ""}${forced[0]}`, { count: winnersMoves(forced[1]) });
  }
  return isShort ? percent(evaluation) : t("chances", { chances: percent(evaluation) });
}
